find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_egl STATIC ${sources})
rastersim_configure(test_egl)
target_compile_options(test_egl PRIVATE -O1)
target_compile_definitions(test_egl PRIVATE GL_GLEXT_PROTOTYPES EGL_NO_X11)
target_link_libraries(test_egl PUBLIC rastersim::core PRIVATE OpenGL::OpenGL OpenGL::EGL)
