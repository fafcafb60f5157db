#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace fuzz {

using std::filesystem::path;

/// A parser under test. Whatever it is given, it may only return or throw `spikecube::error`.
struct target {
    /// Both work in the current folder.
    std::function<std::vector<std::string>()> seeds;
    std::function<void(std::string_view)> run;
};

using targets = std::map<std::string, target>;

targets reader_targets();
targets storage_targets();
targets image_targets();

inline path written(const path& name, std::string_view bytes) {
    std::filesystem::remove(name);  // some file systems flush a file that is truncated
    std::ofstream(name, std::ios::binary) << bytes;
    return name;
}

}  // namespace fuzz
