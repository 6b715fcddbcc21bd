// Compiled once for each SIMD target, so it has Highway's toggling guard.
#if defined(RASTERSIM_TRIANGLE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERSIM_TRIANGLE_LANES_INL_H
#undef RASTERSIM_TRIANGLE_LANES_INL_H
#else
#define RASTERSIM_TRIANGLE_LANES_INL_H
#endif

#include <cstring>

#include "model/pipeline/batch/triangle_block.h"
#include "model/pipeline/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rastersim::HWY_NAMESPACE {

using ManyTriangles = hn::CappedTag<double, 8>;
using OneTriangle = hn::CappedTag<double, 1>;

// The triangles of a block that one vector holds, from `first`.
template <class Tag>
struct TriangleLanes {
  using Reals = hn::Vec<Tag>;
  using WordTag = hn::RebindToUnsigned<Tag>;
  using Words = hn::Vec<WordTag>;  // Integers modulo 2^64.
  static constexpr int kCount = static_cast<int>(hn::MaxLanes(Tag{}));

  // Adding this leaves no fraction bits in a number of less than 2^51.
  static constexpr double kRounder = 0x1.8p52;

  HWY_INLINE static Reals all(double value) { return hn::Set(Tag{}, value); }
  HWY_INLINE static Words all_words(std::uint64_t value) { return hn::Set(WordTag{}, value); }

  // To nearest, ties to even.
  HWY_INLINE static Reals round(Reals values) { return values + all(kRounder) - all(kRounder); }
  HWY_INLINE static Words round_to_words(Reals values, double rounder = kRounder) {
    return hn::BitCast(WordTag{}, values + all(rounder)) - hn::BitCast(WordTag{}, all(rounder));
  }

  HWY_INLINE static Reals least(const std::array<Reals, 3>& v) {
    return hn::Min(hn::Min(v[0], v[1]), v[2]);
  }
  HWY_INLINE static Reals most(const std::array<Reals, 3>& v) {
    return hn::Max(hn::Max(v[0], v[1]), v[2]);
  }

  HWY_INLINE Reals load(const Column<double>& column) const {
    return hn::Load(Tag{}, &column[first]);
  }
  HWY_INLINE Words load(const Column<std::uint64_t>& column) const {
    return hn::Load(WordTag{}, &column[first]);
  }
  HWY_INLINE void store(Reals values, Column<double>& column) const {
    hn::Store(values, Tag{}, &column[first]);
  }
  HWY_INLINE void store(Words values, Column<std::uint64_t>& column) const {
    hn::Store(values, WordTag{}, &column[first]);
  }

  // Two 32-bit integers in each word, for set_pair to take apart.
  HWY_INLINE void store(Words low, Words high, Column<std::uint64_t>& column) const {
    store((low & all_words(0xFFFF'FFFF)) | hn::ShiftLeft<32>(high), column);
  }

  HWY_INLINE TriangleMask all_triangles() const { return first_lanes(kCount) << first; }

  template <class MaskTag>
  HWY_INLINE TriangleMask triangles(MaskTag tag, hn::Mask<MaskTag> mask) const {
    std::uint8_t bits = 0;
    hn::StoreMaskBits(tag, mask, &bits);
    return TriangleMask{bits} << first;
  }
  HWY_INLINE TriangleMask triangles(hn::Mask<Tag> mask) const { return triangles(Tag{}, mask); }

  int first;
};

// Sets two 32-bit members that are declared one after the other, from `first`: the low half first.
HWY_INLINE void set_pair(void* first, std::uint64_t word) {
  std::memcpy(first, &word, sizeof word);
}

}  // namespace rastersim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
