#include "tests/egl/renderer.h"

#include <span>
#include <stdexcept>

#include "tests/egl/device.h"
#include "tests/egl/draw_call.h"
#include "tests/egl/shaders.h"

namespace rastersim::egl {
namespace {

GLenum gl_format(DepthFormat format) {
  if (format == DepthFormat::kD32f) return GL_DEPTH_COMPONENT32F;
  return format == DepthFormat::kD16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT24;
}

template <class Value>
std::vector<Value> download(GLuint buffer, std::size_t count) {
  std::vector<Value> values(count);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(buffer, 0, static_cast<GLsizeiptr>(count * sizeof(Value)), values.data());
  check_errors("reading a result");
  return values;
}

struct UploadedPass {
  float clear_depth;
  std::vector<DrawCall> draws;
};

}  // namespace

struct Renderer::State {
  FrameFormat format;
  Objects objects;
  GLuint framebuffer = 0;
  GLuint depth = 0;
  GLuint color = 0;
  std::vector<UploadedPass> passes;

  GLuint attach(GLenum attachment, GLenum texel_format) {
    const bool multisampled = format.samples > 1;
    const GLuint texture =
        objects.texture(multisampled ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D);
    if (multisampled) {
      glTextureStorage2DMultisample(texture, format.samples, texel_format, format.width,
                                    format.height, GL_TRUE);
      GLint samples = 0;
      glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_SAMPLES, &samples);
      if (samples != format.samples) throw std::runtime_error("the device lacks this sample count");
    } else {
      glTextureStorage2D(texture, 1, texel_format, format.width, format.height);
    }
    glNamedFramebufferTexture(framebuffer, attachment, texture, 0);
    return texture;
  }

  std::vector<Color> read(GLuint texture) const {
    Objects scratch;
    const GLuint texels = scratch.buffer(format.sample_count() * sizeof(Color));
    glUseProgram(read_back_program(format.samples > 1));
    glBindTextureUnit(0, texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, texels);
    glDispatchCompute(format.width, format.height, format.samples);
    glBindTextureUnit(0, 0);
    return download<Color>(texels, format.sample_count());
  }
};

Renderer::Renderer(const Frame& frame, const FrameFormat& format, Output output) {
  open_device();
  state_ = std::make_unique<State>();
  State& state = *state_;
  state.format = format;
  state.framebuffer = state.objects.framebuffer();
  state.depth = state.attach(GL_DEPTH_ATTACHMENT, gl_format(format.depth_format));
  if (output == Output::kColor) {
    state.color = state.attach(GL_COLOR_ATTACHMENT0, GL_RGBA32F);
  } else {
    glNamedFramebufferDrawBuffer(state.framebuffer, GL_NONE);
  }
  TriangleId first = 0;
  for (const Pass& pass : frame.passes) {
    state.passes.push_back({static_cast<float>(pass.clear_depth), {}});
    for (const Draw& draw : pass.draws) {
      state.passes.back().draws.emplace_back(draw, first, format, output, state.objects);
      first += draw.geometry->triangles.size();
    }
  }
  check_errors("uploading a frame");
}

Renderer::~Renderer() = default;

void Renderer::draw() {
  glBindFramebuffer(GL_FRAMEBUFFER, state_->framebuffer);
  for (const UploadedPass& pass : state_->passes) {
    glDisable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearDepthf(pass.clear_depth);
    const bool first = &pass == state_->passes.data();
    glClear(GL_DEPTH_BUFFER_BIT | (first && state_->color != 0 ? GL_COLOR_BUFFER_BIT : 0));
    for (const DrawCall& call : pass.draws) call.issue();
  }
  glFinish();
  check_errors("drawing");
}

Count Renderer::samples_passed() {
  GLuint query = 0;
  glGenQueries(1, &query);
  glBeginQuery(GL_SAMPLES_PASSED, query);
  draw();
  glEndQuery(GL_SAMPLES_PASSED);
  GLint64 passed = 0;
  glGetQueryObjecti64v(query, GL_QUERY_RESULT, &passed);
  glDeleteQueries(1, &query);
  return passed;
}

std::vector<float> Renderer::depth() {
  draw();
  std::vector<float> depths;
  for (const Color& texel : state_->read(state_->depth)) depths.push_back(texel[0]);
  return depths;
}

std::vector<Color> Renderer::color() {
  draw();
  return state_->read(state_->color);
}

std::vector<Fragment> Renderer::fragments() {
  for (std::size_t room = 1 << 20;;) {
    Objects scratch;
    const GLuint counter = scratch.buffer(std::vector<GLuint>{0});
    const GLuint list = scratch.buffer(room * sizeof(Fragment));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, counter);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, list);
    draw();
    const GLuint count = download<GLuint>(counter, 1)[0];
    if (count <= room) return download<Fragment>(list, count);
    room = count;
  }
}

}  // namespace rastersim::egl
