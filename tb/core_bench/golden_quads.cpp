#include "tb/core_bench/golden_quads.h"

#include "model/core/errors.h"
#include "tb/cosim/pin_mismatch.h"

namespace rastersim {

GoldenQuads::GoldenQuads(const Frame& frame, const FrameFormat& format)
    : format_(format), pieces_(frame, format) {}

GoldenQuads::QuadMask* GoldenQuads::owed_at(Pixel x, Pixel y) {
  if (!quads_.contains(x / 2, y / 2)) return nullptr;
  return &owed_[Count{y / 2 - quads_.y0} * quads_.width() + x / 2 - quads_.x0];
}

// The next that covers anything.
bool GoldenQuads::start_next_piece() {
  while (owed_count_ == 0) {
    const ScreenTriangle* const piece = pieces_.next();
    if (piece == nullptr) return false;
    tag_ = piece->tag;
    const Box box = triangle_.emplace(piece->vertices, tag_.draw->state, format_).box();
    if (triangle_->culled() || box.empty()) continue;
    quads_ = {box.x0 / 2, box.y0 / 2, divide_up(box.x1, 2), divide_up(box.y1, 2)};
    owed_.assign(Count{quads_.width()} * quads_.height(), 0);
    for (Pixel y = box.y0; y < box.y1; ++y) {
      for (int sample = 0; sample < format_.samples; ++sample) {
        golden::Point point = golden::sample_point(format_, box.x0, y, sample);
        for (Pixel x = box.x0; x < box.x1; ++x, point.x += format_.pixel_size()) {
          if (!triangle_->covers(point)) continue;
          QuadMask& mask = *owed_at(x, y);
          owed_count_ += mask == 0 ? 1 : 0;
          mask |= QuadMask{1} << (4 * sample + lane_of(x, y) % 4);
        }
      }
    }
  }
  return true;
}

void GoldenQuads::check(const CoreGroup& group) {
  const GroupValue& stamp = group.value;
  const auto fail = [&](int lane, const std::string& what) {
    throw CheckFailure("raster_core differs from the golden model at cycle " +
                       std::to_string(group.exit) + ", " +
                       place_text(tag_, stamp.x, stamp.y, lane) + ": " + what);
  };
  if (!start_next_piece()) fail(0, "a group comes after the last");
  if (group.tag != static_cast<std::uint16_t>(pieces_.count() - 1)) {
    fail(0, "another triangle's group comes, with " + std::to_string(owed_count_) + " quads owed");
  }
  const golden::Point corner{stamp.x * format_.pixel_size(), stamp.y * format_.pixel_size()};
  if (stamp.origin != triangle_->edges(corner)) fail(0, "the edge values are wrong");

  for (LaneMask heads = quad_heads(stamp.lanes); heads != 0; heads &= heads - 1) {
    const int lane = std::countr_zero(heads);
    QuadMask mask = 0;
    for (int i = 0; i < format_.samples; ++i) mask |= (stamp.coverage[i] >> lane & 0xF) << 4 * i;
    QuadMask* const owed = owed_at(stamp.x + lane_x(lane), stamp.y + lane_y(lane));
    if (owed == nullptr || *owed == 0) return fail(lane, "the quad is not covered, or came before");
    if (mask != *owed) {
      fail(lane, "the quad's mask is " + std::to_string(mask) + ", not " + std::to_string(*owed));
    }
    *owed = 0;
    --owed_count_;
  }
}

void GoldenQuads::check_end() {
  if (!start_next_piece()) return;
  throw CheckFailure("raster_core ended with " + std::to_string(owed_count_) +
                     " quads of triangle " + std::to_string(tag_.id) + " missing");
}

}  // namespace rastersim
