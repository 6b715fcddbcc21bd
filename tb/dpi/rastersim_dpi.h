/* The golden model as a C library, for DPI and any other foreign caller. It answers per triangle
 * and per sample, so it assumes no stamp size or order. rastersim_dpi_pkg.sv imports each function.
 *
 * Coordinates have their origin at the frame's top-left corner, y down. Handles are void* because
 * that is DPI's chandle. A call that fails returns NULL or -1, and rastersim_error() says why.
 * Different handles may be used from different threads. */
#ifndef RASTERSIM_DPI_H
#define RASTERSIM_DPI_H

#ifdef __cplusplus
extern "C" {
#endif

/* Why this thread's last failed call failed. */
const char* rastersim_error(void);

/* The frame.* and draw.* settings, at their defaults. */
void* rastersim_settings_new(void);
void rastersim_settings_free(void* settings);
int rastersim_set(void* settings, const char* key, const char* value);

/* Rounds a coordinate in pixels to the nearest subpixel, ties to even. */
int rastersim_snap(void* settings, double pixels, int* subpixels);

/* A triangle of either winding. x and y are signed subpixels that fit frame.guard_band_bits plus
 * frame.subpixel_bits bits; z is in 0..1 unless draw.depth_clamp is set. It copies the settings. */
void* rastersim_triangle_new(void* settings, int x0, int y0, double z0, int x1, int y1, double z1,
                             int x2, int y2, double z2);
void rastersim_triangle_free(void* triangle);

/* 1 if it is culled for its facing or for zero area, else 0. */
int rastersim_culled(void* triangle);

/* Twice the signed area, in square subpixels: positive if it is clockwise on the screen. */
int rastersim_area(void* triangle, long long* area);

/* It covers no sample outside the pixels with x0 <= x < x1 and y0 <= y < y1. */
int rastersim_box(void* triangle, int* x0, int* y0, int* x1, int* y1);

/* The edge values at a point in subpixels, without the fill rule's bias. A counter-clockwise
 * triangle has v1 and v2 swapped first. */
int rastersim_edges(void* triangle, int x, int y, long long* e12, long long* e20, long long* e01);

/* The covered samples of a pixel: bit i is sample i. 0 outside the frame and the scissor. */
int rastersim_coverage(void* triangle, int x, int y);

/* The depth of a covered sample: a UNORM code, or the bits of a float. */
int rastersim_depth(void* triangle, int x, int y, int sample);

/* A scoreboard. Report each sample that the design covers, in any order and grouping; a report
 * fails if it holds a sample that is not covered or was reported before. */
int rastersim_report(void* triangle, int x, int y, int samples);

/* Fails if a covered sample has not been reported. Takes time in proportion to the box. */
int rastersim_check_complete(void* triangle);

#ifdef __cplusplus
}
#endif

#endif
