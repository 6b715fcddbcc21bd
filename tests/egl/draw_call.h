#pragma once

#include "tests/egl/objects.h"
#include "tests/egl/renderer.h"

namespace rastersim::egl {

// A draw, with its vertices in the device's buffers.
class DrawCall {
 public:
  DrawCall(const Draw& draw, TriangleId first, const FrameFormat& format, Output output,
           Objects& objects);

  void issue() const;

 private:
  void set_state() const;

  DrawState state_;
  Color color_;
  TriangleId first_;
  Output output_;
  Box viewport_;
  Box scissor_;
  GLuint program_;
  GLuint vertex_array_;
  GLsizei corners_;
  bool indexed_;
};

}  // namespace rastersim::egl
