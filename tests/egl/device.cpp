#include "tests/egl/device.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>
#include <cstdlib>
#include <stdexcept>
#include <vector>

namespace rastersim::egl {
namespace {

std::vector<EGLDeviceEXT> list_devices() {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (query == nullptr || query(0, nullptr, &count) == EGL_FALSE) return {};
  std::vector<EGLDeviceEXT> devices(count);
  query(count, devices.data(), &count);
  return devices;
}

bool make_current(EGLDisplay display) {
  constexpr std::array<EGLint, 5> kVersion{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
                                           5, EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context =
      eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
  return context != EGL_NO_CONTEXT &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

std::string find_device() {
  setenv("LP_NUM_THREADS", "0", 1);
  // The cache would start a thread of its own, and write to the home folder.
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  const char* const chosen = std::getenv("RASTERSIM_EGL_DEVICE");
  const std::string wanted = chosen != nullptr ? chosen : "llvmpipe";
  std::string others;
  for (EGLDeviceEXT device : list_devices()) {
    if (!make_current(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) continue;
    const std::string name = gl_string(GL_RENDERER);
    if (name.find(wanted) != std::string::npos) return name + ", " + gl_string(GL_VERSION);
    others += (others.empty() ? "; found " : ", ") + name;
  }
  throw std::runtime_error("no EGL device with OpenGL 4.5 is named " + wanted + others);
}

}  // namespace

const std::string& open_device() {
  static const std::string name = find_device();
  return name;
}

}  // namespace rastersim::egl
