#include "tests/egl/objects.h"

#include <array>
#include <stdexcept>

namespace rastersim::egl {
namespace {

void attach_shader(GLuint linked, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const std::array<const char*, 2> parts{"#version 450\n", source.c_str()};
  glShaderSource(shader, parts.size(), parts.data(), nullptr);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(log.data());
  }
  glAttachShader(linked, shader);
}

}  // namespace

Objects::~Objects() {
  glDeleteVertexArrays(std::ssize(vertex_arrays_), vertex_arrays_.data());
  glDeleteFramebuffers(std::ssize(framebuffers_), framebuffers_.data());
  glDeleteTextures(std::ssize(textures_), textures_.data());
  glDeleteBuffers(std::ssize(buffers_), buffers_.data());
}

GLuint Objects::buffer(std::size_t bytes, const void* contents) {
  glCreateBuffers(1, &buffers_.emplace_back());
  glNamedBufferData(buffers_.back(), static_cast<GLsizeiptr>(bytes), contents, GL_STATIC_DRAW);
  return buffers_.back();
}

GLuint Objects::texture(GLenum target) {
  glCreateTextures(target, 1, &textures_.emplace_back());
  return textures_.back();
}

GLuint Objects::framebuffer() {
  glCreateFramebuffers(1, &framebuffers_.emplace_back());
  return framebuffers_.back();
}

GLuint Objects::vertex_array() {
  glCreateVertexArrays(1, &vertex_arrays_.emplace_back());
  return vertex_arrays_.back();
}

GLuint program(const std::map<GLenum, std::string>& sources) {
  static std::map<std::map<GLenum, std::string>, GLuint> programs;
  GLuint& linked = programs[sources];
  if (linked == 0) {
    linked = glCreateProgram();
    for (const auto& [stage, source] : sources) attach_shader(linked, stage, source);
    glLinkProgram(linked);
  }
  return linked;
}

void check_errors(const std::string& activity) {
  if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
    throw std::runtime_error("OpenGL error " + std::to_string(error) + " while " + activity);
  }
}

}  // namespace rastersim::egl
