#include "tests/egl/draw_call.h"

#include "tests/egl/shaders.h"

namespace rastersim::egl {
namespace {

// With y negated, OpenGL's window coordinates are ours, and its row 0 is our top row.
std::vector<Position> gl_positions(const Geometry& geometry, const FrameFormat& format) {
  std::vector<Position> positions = geometry.positions;
  for (Position& p : positions) {
    if (geometry.space == Space::kClip) {
      p.y = -p.y;
    } else {
      p.x = static_cast<float>(2.0 * p.x / format.width - 1);
      p.y = static_cast<float>(2.0 * p.y / format.height - 1);
    }
  }
  return positions;
}

// Triangles that list their vertices in order are drawn faster without indices.
bool needs_indices(const Geometry& geometry) {
  std::uint32_t next = 0;
  for (const VertexIndices& triangle : geometry.triangles) {
    for (const std::uint32_t index : triangle) {
      if (index != next++) return true;
    }
  }
  return false;
}

template <class Value>
void add_attribute(GLuint array, GLuint location, const std::vector<Value>& values,
                   Objects& objects) {
  if (values.empty()) return;
  glVertexArrayVertexBuffer(array, location, objects.buffer(values), 0, sizeof(Value));
  glVertexArrayAttribFormat(array, location, sizeof(Value) / sizeof(float), GL_FLOAT, GL_FALSE, 0);
  glEnableVertexArrayAttrib(array, location);
}

void enable(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

}  // namespace

DrawCall::DrawCall(const Draw& draw, TriangleId first, const FrameFormat& format, Output output,
                   Objects& objects)
    : state_(draw.state),
      color_(draw.color),
      first_(first),
      output_(output),
      viewport_(draw.state.viewport.value_or(format.box())),
      scissor_(draw.state.scissor.value_or(format.box())),
      program_(draw_program(draw.state, output)),
      vertex_array_(objects.vertex_array()),
      corners_(static_cast<GLsizei>(3 * draw.geometry->triangles.size())),
      indexed_(needs_indices(*draw.geometry)) {
  const Geometry& geometry = *draw.geometry;
  if (geometry.space == Space::kWindow) {
    // For such input a viewport is only another scissor, and z is in 0..1 as it stands.
    if (state_.viewport) state_.scissor = scissor_ = draw.state.bounds(format);
    viewport_ = format.box();
    state_.clip_z = ClipZ::kZeroToOne;
  }
  color_[3] *= static_cast<float>(state_.opacity);
  add_attribute(vertex_array_, 0, gl_positions(geometry, format), objects);
  if (output == Output::kColor) add_attribute(vertex_array_, 1, geometry.colors, objects);
  if (output == Output::kFragments) add_attribute(vertex_array_, 1, geometry.uvs, objects);
  if (indexed_) glVertexArrayElementBuffer(vertex_array_, objects.buffer(geometry.triangles));
}

void DrawCall::set_state() const {
  glViewport(viewport_.x0, viewport_.y0, viewport_.width(), viewport_.height());
  enable(GL_SCISSOR_TEST, state_.scissor.has_value());
  glScissor(scissor_.x0, scissor_.y0, std::max(scissor_.width(), 0),
            std::max(scissor_.height(), 0));
  glClipControl(GL_LOWER_LEFT,
                state_.clip_z == ClipZ::kZeroToOne ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);

  // OpenGL judges winding with row 0 at the bottom.
  glFrontFace(state_.front_face == FrontFace::kCounterClockwise ? GL_CW : GL_CCW);
  enable(GL_CULL_FACE, state_.cull == Cull::kBack || state_.cull == Cull::kFront);
  glCullFace(state_.cull == Cull::kFront ? GL_FRONT : GL_BACK);

  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_NEVER + static_cast<GLenum>(state_.depth_test));
  glDepthMask(state_.depth_write ? GL_TRUE : GL_FALSE);
  enable(GL_DEPTH_CLAMP, state_.depth_clamp);
  enable(GL_POLYGON_OFFSET_FILL, state_.depth_bias != 0 || state_.slope_bias != 0);
  glPolygonOffset(static_cast<float>(state_.slope_bias), static_cast<float>(state_.depth_bias));

  enable(GL_BLEND, state_.blend && output_ == Output::kColor);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void DrawCall::issue() const {
  set_state();
  glUseProgram(program_);
  glVertexAttrib4f(1, 1, 1, 1, 1);
  if (output_ == Output::kColor) glUniform4fv(0, 1, color_.data());
  if (output_ == Output::kFragments) glUniform1ui(0, first_);
  glBindVertexArray(vertex_array_);
  if (indexed_) {
    glDrawElements(GL_TRIANGLES, corners_, GL_UNSIGNED_INT, nullptr);
  } else {
    glDrawArrays(GL_TRIANGLES, 0, corners_);
  }
}

}  // namespace rastersim::egl
