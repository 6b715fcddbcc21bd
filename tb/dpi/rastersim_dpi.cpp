#include "tb/dpi/rastersim_dpi.h"

#include <cmath>
#include <string>

#include "model/core/errors.h"
#include "model/core/setting_table.h"
#include "tb/dpi/checked_triangle.h"

namespace {

using rastersim::InputError;
using rastersim::dpi::CheckedTriangle;

struct Settings {
  rastersim::FrameFormat format;
  rastersim::DrawState state;
};

thread_local std::string last_error;

// No exception may cross into C.
template <class Result, class Body>
Result guarded(Result failure, const Body& body) noexcept {
  try {
    return body();
  } catch (const std::exception& error) {
    last_error = error.what();
    return failure;
  }
}

template <class Body>
int status_of(const Body& body) noexcept {
  return guarded(-1, [&] {
    body();
    return 0;
  });
}

template <class Object>
Object& object_of(void* handle) {
  if (handle == nullptr) throw InputError("the handle is null");
  return *static_cast<Object*>(handle);
}

CheckedTriangle& triangle_of(void* handle) { return object_of<CheckedTriangle>(handle); }

}  // namespace

const char* rastersim_error() { return last_error.c_str(); }

void* rastersim_settings_new() {
  return guarded<void*>(nullptr, [] { return new Settings; });
}

void rastersim_settings_free(void* settings) { delete static_cast<Settings*>(settings); }

int rastersim_set(void* settings, const char* key, const char* value) {
  return status_of([&] {
    auto& [format, state] = object_of<Settings>(settings);
    rastersim::SettingTable table;
    format.declare(table);
    state.declare(table);
    table.set(key, value);
  });
}

int rastersim_snap(void* settings, double pixels, int* subpixels) {
  return status_of([&] {
    const rastersim::FrameFormat& format = object_of<Settings>(settings).format;
    if (std::isnan(pixels) || std::abs(pixels) > format.guard_band()) {
      throw InputError(std::to_string(pixels) + " lies outside the guard band");
    }
    *subpixels = format.snap(pixels);
  });
}

void* rastersim_triangle_new(void* settings, int x0, int y0, double z0, int x1, int y1, double z1,
                             int x2, int y2, double z2) {
  return guarded<void*>(nullptr, [&] {
    const auto& [format, state] = object_of<Settings>(settings);
    return new CheckedTriangle({{{x0, y0, z0}, {x1, y1, z1}, {x2, y2, z2}}}, state, format);
  });
}

void rastersim_triangle_free(void* triangle) { delete static_cast<CheckedTriangle*>(triangle); }

int rastersim_culled(void* triangle) {
  return guarded(-1, [&] { return int{triangle_of(triangle).golden().culled()}; });
}

int rastersim_area(void* triangle, long long* area) {
  return status_of([&] {
    const rastersim::golden::Triangle& golden = triangle_of(triangle).golden();
    *area = golden.swapped() ? -golden.area() : golden.area();
  });
}

int rastersim_box(void* triangle, int* x0, int* y0, int* x1, int* y1) {
  return status_of([&] {
    const rastersim::Box box = triangle_of(triangle).box();
    *x0 = box.x0;
    *y0 = box.y0;
    *x1 = box.x1;
    *y1 = box.y1;
  });
}

int rastersim_edges(void* triangle, int x, int y, long long* e12, long long* e20, long long* e01) {
  return status_of([&] {
    const auto values = triangle_of(triangle).edges(x, y);
    *e12 = values[0];
    *e20 = values[1];
    *e01 = values[2];
  });
}

int rastersim_coverage(void* triangle, int x, int y) {
  return guarded(-1, [&] { return triangle_of(triangle).coverage(x, y); });
}

int rastersim_depth(void* triangle, int x, int y, int sample) {
  return guarded(-1, [&] { return triangle_of(triangle).depth(x, y, sample); });
}

int rastersim_report(void* triangle, int x, int y, int samples) {
  return status_of([&] { triangle_of(triangle).report(x, y, samples); });
}

int rastersim_check_complete(void* triangle) {
  return status_of([&] { triangle_of(triangle).check_complete(); });
}
