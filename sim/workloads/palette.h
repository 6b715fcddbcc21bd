#pragma once

#include <array>

#include "model/core/frame.h"

namespace rastersim {

// Colours for procedural draws. Neighbours differ in hue.
inline Color palette(std::size_t index) {
  constexpr std::array<Color, 7> kColors{{{0.27F, 0.56F, 0.89F, 1},
                                          {0.95F, 0.55F, 0.20F, 1},
                                          {0.25F, 0.72F, 0.56F, 1},
                                          {0.88F, 0.30F, 0.36F, 1},
                                          {0.62F, 0.47F, 0.86F, 1},
                                          {0.96F, 0.80F, 0.28F, 1},
                                          {0.35F, 0.78F, 0.86F, 1}}};
  return kColors[index % kColors.size()];
}

}  // namespace rastersim
