#pragma once

#include <GL/glcorearb.h>

#include <map>
#include <span>
#include <string>
#include <vector>

namespace rastersim::egl {

// Makes OpenGL objects, and deletes them when it goes.
class Objects {
 public:
  Objects() = default;
  ~Objects();
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;

  GLuint buffer(std::size_t bytes, const void* contents = nullptr);
  template <class Value>
  GLuint buffer(const std::vector<Value>& values) {
    return buffer(std::span(values).size_bytes(), values.data());
  }
  GLuint texture(GLenum target);
  GLuint framebuffer();
  GLuint vertex_array();

 private:
  std::vector<GLuint> buffers_;
  std::vector<GLuint> textures_;
  std::vector<GLuint> framebuffers_;
  std::vector<GLuint> vertex_arrays_;
};

// Takes each stage's source, without its #version line. Compiled once a process.
GLuint program(const std::map<GLenum, std::string>& sources);

// Throws if an OpenGL call has failed.
void check_errors(const std::string& activity);

}  // namespace rastersim::egl
