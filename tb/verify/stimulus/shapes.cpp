#include "tb/verify/stimulus/shapes.h"

#include <algorithm>
#include <bit>

// No expression here draws twice, except inside braces, which fix the order of evaluation.
namespace rastersim::verify {

Probe ShapeSource::draw(Shape shape) {
  Probe probe;
  probe.samples = reach_.sample_counts[random_.bits() % reach_.sample_counts.size()];
  format_.samples = probe.samples;
  do {
    probe.box = draw_box(shape == Shape::kWidest);
    probe.vertices = draw_vertices(shape, draw_target(probe.box), probe.box);
  } while (!is_legal(probe, reach_, format_));
  random_.shuffle(probe.vertices);
  probe.cull = random_.pick({Cull::kNone, Cull::kNone, Cull::kBack, Cull::kFront});
  probe.front_face = random_.pick({FrontFace::kCounterClockwise, FrontFace::kClockwise});
  probe.say_inside = random_.chance(0.5);
  probe.masks = random_.chance(0.7) ? random_.bits() : 0;
  probe.tag = static_cast<std::uint16_t>(random_.bits());
  if (random_.chance(0.2)) {
    probe.steps = static_cast<int>(any_scale(random_.chance(0.1) ? kMostSetupSteps : 4));
  }
  return probe;
}

Box ShapeSource::draw_box(bool at_frame_corner) {
  const Pixel frame = widest_frame(format_).x1;
  const Pixel side = reach_.side;
  const auto span = [&](Pixel longest) -> std::pair<Pixel, Pixel> {
    Pixel middle = random_.between(0, frame - 1);
    if (random_.chance(0.3)) middle = align_down(middle, 1 << random_.between(3, 13));  // Carries.
    if (at_frame_corner || random_.chance(0.05)) middle = random_.pick({0, frame - 1});
    if (reach_.one_tile) {
      const Pixel first = align_down(middle, side);
      if (random_.chance(0.6)) return {first, first + side};
      const Pixel last = std::min(side, frame - first) - 1;
      const auto [low, high] = std::minmax({random_.between(0, last), random_.between(0, last)});
      return {first + low, first + high + 1};
    }
    const Pixel length =
        random_.chance(0.5) ? random_.between(1, longest) : static_cast<Pixel>(any_scale(longest));
    const Pixel first = middle - random_.between(0, length - 1);
    return {first, first + length};
  };
  // A few boxes are strips as long as the frame, so that every bit of a counter is used.
  const int strip = reach_.one_tile || side >= frame ? -1 : random_.between(0, 199);
  const auto [x0, x1] = span(strip == 0 ? 2 * frame : strip == 1 ? 2 : side);
  const auto [y0, y1] = span(strip == 1 ? 2 * frame : strip == 0 ? 2 : side);
  return intersect({x0, y0, x1, y1}, widest_frame(format_));
}

golden::Point ShapeSource::draw_target(const Box& box) {
  const Pixel x = random_.between(box.x0, box.x1 - 1);
  const Pixel y = random_.between(box.y0, box.y1 - 1);
  if (reach_.one_tile || random_.chance(0.4)) {
    return golden::sample_point(format_, x, y, random_.between(0, format_.samples - 1));
  }
  const Pixel grid = 1 << random_.between(3, 5);
  const auto corner = [&](Pixel at) {
    return std::int64_t{align_down(at, grid) + random_.pick({0, grid})} * format_.pixel_size();
  };
  return clamped({corner(x), corner(y)});
}

ShapeSource::Vertices ShapeSource::draw_vertices(Shape shape, Point target, const Box& box) {
  const auto three = [](const auto& one) { return Vertices{one(), one(), one()}; };
  const auto on_band = [&] { return random_.pick({-limit_, limit_}); };
  switch (shape) {
    case Shape::kSmall: {
      const std::int64_t radius =
          std::int64_t{std::max({box.width(), box.height(), 2})} * format_.pixel_size();
      return three([&] { return around(target, radius); });
    }
    case Shape::kTiny:
      return three([&] { return around(target, format_.pixel_size()); });
    case Shape::kAnySize:
      return three([&] { return anywhere(target); });
    case Shape::kTie:
      return tie(target);
    case Shape::kNearTie:
      return near_tie(target);
    case Shape::kOnVertex:
      return {target, along(target, direction()), along(target, direction())};
    case Shape::kSliver:
      return sliver(target);
    case Shape::kGuardBand:
      return three([&] {
        const Point free = around({0, 0}, limit_);
        return random_.pick({Point{on_band(), free.y}, Point{free.x, on_band()}, anywhere(target)});
      });
    case Shape::kWidest:
      return three([&] {
        const Point corner{on_band(), on_band()};
        return around(corner, random_.pick({0, 0, 1, format_.pixel_size()}));
      });
    case Shape::kFlat:
      break;
  }
  return flat(target);
}

ShapeSource::Vertices ShapeSource::tie(Point target) {
  const Point step = direction();
  return {along(target, step), along(target, {-step.x, -step.y}), anywhere(target)};
}

// Adding a multiple of one vector to another keeps their cross product, which starts as 1.
ShapeSource::Vertices ShapeSource::near_tie(Point target) {
  Point u{random_.pick({-1, 1}), 0};
  Point v{0, random_.pick({-1, 1})};
  for (int round = random_.between(1, 8); round > 0; --round) {
    const int times = random_.between(1, 6);
    v = std::exchange(u, {v.x + times * u.x, v.y + times * u.y});
  }
  if (random_.chance(0.5)) {
    std::swap(u.x, u.y);
    std::swap(v.x, v.y);
  }
  return {Point{target.x + u.x, target.y + u.y},
          along({target.x + v.x, target.y + v.y}, {-u.x, -u.y}), anywhere(target)};
}

ShapeSource::Vertices ShapeSource::sliver(Point target) {
  const Point end = anywhere(target);
  const Point other = clamped({2 * target.x - end.x, 2 * target.y - end.y});
  const std::int64_t width = any_scale(format_.pixel_size() / 2);
  return {end, around(other, width), around(other, width)};
}

ShapeSource::Vertices ShapeSource::flat(Point target) {
  const Point step = direction();
  Vertices v{target, along(target, step), along(target, {-step.x, -step.y})};
  if (random_.chance(0.2)) v[1] = v[0];
  if (random_.chance(0.5)) v[2] = around(v[2], 1);
  return v;
}

// From 1 to `most`, with every bit length as likely as another.
std::int64_t ShapeSource::any_scale(std::int64_t most) {
  const int bits = random_.between<int>(1, std::bit_width(static_cast<std::uint64_t>(most)));
  const std::int64_t low = std::int64_t{1} << (bits - 1);
  return random_.between(low, std::min(2 * low - 1, most));
}

// Half of them are level or upright.
golden::Point ShapeSource::direction() {
  const auto component = [&] {
    const std::int64_t size = any_scale(4 * format_.pixel_size());
    return random_.pick({-size, size});
  };
  const Point step{component(), component()};
  return random_.pick({step, step, Point{step.x, 0}, Point{0, step.y}});
}

golden::Point ShapeSource::around(Point centre, std::int64_t radius) {
  return clamped(
      {centre.x + random_.between(-radius, radius), centre.y + random_.between(-radius, radius)});
}

golden::Point ShapeSource::anywhere(Point centre) {
  const auto offset = [&] {
    const std::int64_t size = any_scale(2 * limit_);
    return random_.pick({-size, size});
  };
  return clamped({centre.x + offset(), centre.y + offset()});
}

// A whole number of steps away, and inside the guard band if one step is.
golden::Point ShapeSource::along(Point from, Point step) {
  const auto room = [&](std::int64_t at, std::int64_t by) {
    return by == 0 ? 2 * limit_ : (limit_ - (by > 0 ? at : -at)) / std::abs(by);
  };
  const std::int64_t most =
      std::max<std::int64_t>(1, std::min(room(from.x, step.x), room(from.y, step.y)));
  const std::int64_t steps = random_.chance(0.1) ? most : any_scale(most);
  return {from.x + steps * step.x, from.y + steps * step.y};
}

golden::Point ShapeSource::clamped(Point point) const {
  return {std::clamp(point.x, -limit_, limit_), std::clamp(point.y, -limit_, limit_)};
}

}  // namespace rastersim::verify
