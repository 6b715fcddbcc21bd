#pragma once

#include <optional>
#include <string>

#include "model/core/units.h"

namespace rastersim {

// The first sample on which the pipeline and the golden model disagree.
struct Mismatch {
  TriangleId triangle;
  Pixel x;
  Pixel y;
  int sample;
  std::string stage;  // The first whose output was wrong there.
  int engine;
  Cycle cycle;           // From the frame's start: when that stage was done with the pixel.
  std::string expected;  // What became of the sample in the golden model, in words.
  std::string actual;
};

// Why a run's check failed.
struct Failure {
  std::string message;
  int frame = 0;
  std::optional<Mismatch> mismatch = {};  // A scoreboard's report or a hang has only a message.
};

}  // namespace rastersim
