// The golden model, from librastersim_dpi. rastersim_dpi.h documents each function.
package rastersim_dpi_pkg;

  import "DPI-C" function string rastersim_error();

  import "DPI-C" function chandle rastersim_settings_new();
  import "DPI-C" function void rastersim_settings_free(chandle settings);
  import "DPI-C" function int rastersim_set(chandle settings, string key, string value);
  import "DPI-C" function int rastersim_snap(chandle settings, real pixels, output int subpixels);

  import "DPI-C" function chandle rastersim_triangle_new(
      chandle settings, int x0, int y0, real z0, int x1, int y1, real z1, int x2, int y2, real z2);
  import "DPI-C" function void rastersim_triangle_free(chandle triangle);

  import "DPI-C" function int rastersim_culled(chandle triangle);
  import "DPI-C" function int rastersim_area(chandle triangle, output longint area);
  import "DPI-C" function int rastersim_box(chandle triangle, output int x0, y0, x1, y1);
  import "DPI-C" function int rastersim_edges(
      chandle triangle, int x, int y, output longint e12, e20, e01);
  import "DPI-C" function int rastersim_coverage(chandle triangle, int x, int y);
  import "DPI-C" function int rastersim_depth(chandle triangle, int x, int y, int sample);

  import "DPI-C" function int rastersim_report(chandle triangle, int x, int y, int samples);
  import "DPI-C" function int rastersim_check_complete(chandle triangle);

  // Ends the simulation with the library's message if a call failed.
  function automatic void rastersim_require(int status);
    if (status < 0) $fatal(1, "rastersim: %s", rastersim_error());
  endfunction

endpackage
