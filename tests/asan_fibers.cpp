#include <dlfcn.h>
#include <pthread.h>

#include <cstddef>

// Linked into the sanitizer build only. When SystemC 2.3.4 switches back to the main stack, it
// tells AddressSanitizer that the stack is empty, and exceptions then leave false reports behind.
// This stands between the two, and fills in the stack's true bounds.

extern "C" void rastersim_asan_fibers() {}

extern "C" [[gnu::no_sanitize("address")]] void __sanitizer_start_switch_fiber(void** fake_stack,
                                                                               void* bottom,
                                                                               std::size_t size) {
  using Function = void (*)(void**, void*, std::size_t);
  static const auto forward =
      reinterpret_cast<Function>(dlsym(RTLD_NEXT, "__sanitizer_start_switch_fiber"));
  static void* main_bottom = nullptr;
  static std::size_t main_size = 0;
  if (main_size == 0) {
    pthread_attr_t attributes;
    pthread_getattr_np(pthread_self(), &attributes);
    pthread_attr_getstack(&attributes, &main_bottom, &main_size);
    pthread_attr_destroy(&attributes);
  }
  forward(fake_stack, size == 0 ? main_bottom : bottom, size == 0 ? main_size : size);
}
