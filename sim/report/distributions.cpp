#include "sim/report/distributions.h"

#include <bit>
#include <cmath>

#include "model/pipeline/edge_setup.h"

namespace rastersim {
namespace {

constexpr int kLeastAreaExponent = -4;

double latency_edge(int index) {
  constexpr std::array kRootsOfTwo{1.0, 1.189207115, 1.414213562, 1.681792831};
  return std::ceil(std::ldexp(kRootsOfTwo[index % 4], index / 4));
}

template <class Visitor>
void for_each_piece(const Geometry& geometry, const Clipper& clipper, Visitor&& visit) {
  Polygon polygon;
  for (const VertexIndices& triangle : geometry.triangles) {
    const TrianglePositions corners = geometry.corners(triangle);
    const Clipper::Verdict verdict = clipper.classify(corners);
    if (verdict == Clipper::Verdict::kWhole) {
      visit(
          {clipper.project(corners[0]), clipper.project(corners[1]), clipper.project(corners[2])});
    } else if (verdict == Clipper::Verdict::kNeedsCut) {
      clipper.clip(corners, polygon);
      for (int piece = 0; piece < polygon.piece_count(); ++piece) visit(polygon.piece(piece));
    }
  }
}

}  // namespace

std::vector<Bin> latency_bins(const Histogram& latencies) {
  std::vector<Bin> bins;
  int index = 0;
  for (const auto& [cycles, count] : latencies.entries()) {
    const auto value = static_cast<double>(cycles);
    for (; bins.empty() || value >= bins.back().high; ++index) {
      const Bin next{latency_edge(index), latency_edge(index + 1), 0};
      if (next.low < next.high && (!bins.empty() || value < next.high)) bins.push_back(next);
    }
    bins.back().count += count;
  }
  return bins;
}

std::vector<Bin> area_bins(const Frame& frame, const FrameFormat& format, const Machine& machine) {
  const int last = std::bit_width(static_cast<unsigned>(format.width * format.height - 1));
  std::vector<Bin> bins;
  for (int exponent = kLeastAreaExponent; exponent <= last; ++exponent) {
    bins.push_back({std::ldexp(1, exponent), std::ldexp(2, exponent), 0});
  }
  const EdgeSetup setup(format, machine);
  for (const Pass& pass : frame.passes) {
    for (const Draw& draw : pass.draws) {
      DrawContext context(format, draw.state, draw.geometry->space, 0);
      for_each_piece(*draw.geometry, context.clipper, [&](const WindowTriangle& piece) {
        Triangle triangle;
        Region region;
        if (!setup.set_up(piece, context, context.bounds, triangle, region)) return;
        // Triangle::area is twice the area, in square subpixels.
        const int bits = std::bit_width(static_cast<std::uint64_t>(triangle.area));
        const int exponent = bits - 2 - 2 * format.subpixel_bits;
        ++bins[std::clamp(exponent, kLeastAreaExponent, last) - kLeastAreaExponent].count;
      });
    }
  }
  return bins;
}

}  // namespace rastersim
