// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_COMPARER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_COMPARER_INL_H
#undef RASTERSIM_COMPARER_INL_H
#else
#define RASTERSIM_COMPARER_INL_H
#endif

#include "model/core/draw_state.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

// Each test passes one run of differences, which wraps around for NOTEQUAL. Subtracting `shift`
// moves the run to the bottom of the signed range, so that one comparison serves all eight.
class Comparer {
 public:
  HWY_INLINE Comparer(DepthTest test, bool writes) : writes_(writes) {
    constexpr std::uint32_t kSpan = 1U << 30;  // No two codes differ by this much.
    static constexpr std::array<Run, 8> kRuns{{{0, 0},
                                               {-kSpan, kSpan},
                                               {0, 1},
                                               {-kSpan, kSpan + 1},
                                               {1, kSpan},
                                               {1, ~0U},
                                               {0, kSpan},
                                               {-kSpan, 2 * kSpan}}};
    const Run run = kRuns[static_cast<int>(test)];
    shift_ = splat(static_cast<std::int32_t>(run.first + 0x8000'0000));
    limit_ = splat(static_cast<std::int32_t>(run.count + 0x8000'0000));
  }

  // Tests the vector from `lane` where it is among `lanes`, and adds to `passed`. Returns what a
  // test that writes leaves stored.
  HWY_INLINE IntVector run(IntVector incoming, int lane, LaneMask lanes, DepthCode* stored,
                           LaneMask& passed) const {
    const IntVector old = hn::LoadU(Ints{}, stored + lane);
    const auto pass = hn::And(to_mask(lanes >> lane), incoming - shift_ - old < limit_);
    const IntVector result = hn::IfThenElse(pass, incoming, old);
    if (writes_) hn::StoreU(result, Ints{}, stored + lane);
    passed |= to_bits(pass) << lane;
    return result;
  }

 private:
  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  IntVector shift_;
  IntVector limit_;
  bool writes_;
};

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
