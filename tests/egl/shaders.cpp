#include "tests/egl/shaders.h"

#include <string>

namespace rastersim::egl {
namespace {

constexpr const char* kVertexShader = R"(
layout(location = 0) in vec4 position;
#ifdef VARYING
layout(location = 1) in vec4 given;
VARYING out vec4 value;
#endif
void main() {
  gl_Position = position;
#ifdef VARYING
  value = given;
#endif
})";

constexpr const char* kFragmentShader = R"(
#ifdef COLOR
VARYING in vec4 value;
layout(location = 0) uniform vec4 draw_color;
out vec4 color;
#endif
#ifdef FRAGMENTS
VARYING in vec4 value;
layout(location = 0) uniform uint first;
struct Fragment { uint triangle; int x; int y; int samples; vec2 uv; };
layout(std430, binding = 0) buffer Count { uint count; };
layout(std430, binding = 1) buffer List { Fragment list[]; };
#endif
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef FRAGMENTS
  uint slot = atomicAdd(count, 1);
  if (slot < list.length()) {
    list[slot] = Fragment(first + gl_PrimitiveID, pixel.x, pixel.y, gl_SampleMaskIn[0], value.xy);
  }
#endif
#ifdef DISCARD
  if ((DISCARD) % 2 == 1) discard;
#endif
#ifdef DEPTH_OFFSET
  gl_FragDepth = clamp(gl_FragCoord.z + DEPTH_OFFSET, 0, 1);
#endif
#ifdef COLOR
  color = clamp(value * draw_color, 0, 1);
#endif
})";

constexpr const char* kReadBackShader = R"(
layout(local_size_x = 1) in;
layout(binding = 0) uniform SAMPLER image;
layout(std430, binding = 0) buffer Texels { vec4 texels[]; };
void main() {
  uvec3 at = gl_WorkGroupID;
  uvec3 size = gl_NumWorkGroups;
  texels[(at.y * size.x + at.x) * size.z + at.z] = texelFetch(image, ivec2(at.xy), int(at.z));
})";

}  // namespace

GLuint draw_program(const DrawState& state, Output output) {
  std::string macros;
  const auto define = [&](const std::string& macro) { macros += "#define " + macro + "\n"; };
  if (output != Output::kDepth) {
    define(output == Output::kColor ? "COLOR" : "FRAGMENTS");
    const bool affine = state.interpolation == Interpolation::kAffine;
    define(std::string(affine ? "VARYING noperspective" : "VARYING smooth") +
           (state.centroid ? " centroid" : ""));
  }
  if (state.shader == Shader::kDiscards && state.discard_pattern != DiscardPattern::kNothing) {
    define(state.discard_pattern == DiscardPattern::kChecker ? "DISCARD pixel.x + pixel.y"
                                                             : "DISCARD pixel.x");
  }
  if (state.shader == Shader::kWritesDepth) {
    define("DEPTH_OFFSET " + std::to_string(state.depth_offset));
  }
  return program(
      {{GL_VERTEX_SHADER, macros + kVertexShader}, {GL_FRAGMENT_SHADER, macros + kFragmentShader}});
}

GLuint read_back_program(bool multisampled) {
  const std::string sampler = multisampled ? "sampler2DMS" : "sampler2D";
  return program({{GL_COMPUTE_SHADER, "#define SAMPLER " + sampler + kReadBackShader}});
}

}  // namespace rastersim::egl
