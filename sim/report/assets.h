#pragma once

#include <string_view>

// The files under web/, and D3 as it is installed. The build embeds them.
namespace rastersim::assets {

extern const std::string_view kPage;  // Has {{NAME}} where each part goes.
extern const std::string_view kStyle;
extern const std::string_view kLibrary;
extern const std::string_view kLicence;
extern const std::string_view kRunScript;
extern const std::string_view kSweepScript;

}  // namespace rastersim::assets
