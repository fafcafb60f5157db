#pragma once

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <spikecube/core/error.hpp>
#include <spikecube/core/large_pages.hpp>
#include <spikecube/core/types.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

using path = std::filesystem::path;

namespace detail {

/// What messages call a file or a folder.
inline std::string name_of_path(const path& where) {
    require(!where.empty(), "the path of a file or folder is needed, but it is ''");
    return where.string();
}

}  // namespace detail

/// The largest file that is read whole, in bytes.
inline constexpr index max_file_size = index{1} << 31;

/// A file that is read from its start.
class input_file {
public:
    explicit input_file(const path& file) : name_(detail::name_of_path(file)) {
        std::error_code problem;
        remaining_ = static_cast<index>(std::filesystem::file_size(file, problem));
        require(!problem, name_, " cannot be read: ", problem.message());
        stream_.open(file, std::ios::binary);
        require(stream_.is_open(), name_, " cannot be opened: check its permissions");
    }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] index remaining() const { return remaining_; }

    /// The next `count` bytes. Nothing is allocated unless the file has them.
    [[nodiscard]] std::string read(index count) {
        require(count <= remaining_, name_, " is truncated: ", count,
                " more bytes are needed, but ", remaining_, " are left");
        std::string bytes;
        bytes.reserve(static_cast<std::size_t>(count));
        prefer_large_pages(bytes.data(), bytes.capacity());
        bytes.resize(static_cast<std::size_t>(count));
        require(stream_.read(bytes.data(), count).good(), name_, " could not be read to its end");
        remaining_ -= count;
        return bytes;
    }

private:
    std::string name_;
    index remaining_ = 0;
    std::ifstream stream_;
};

[[nodiscard]] inline std::string read_bytes(const path& file) {
    input_file input(file);
    require(input.remaining() <= max_file_size, input.name(), " has ", input.remaining(),
            " bytes, but the limit is ", max_file_size);
    return input.read(input.remaining());
}

namespace detail {

/// A signal whose values are still to be read.
template <class T = float>
Eigen::MatrixX<T> room_for_signal(index channels, index steps) {
    Eigen::MatrixX<T> room(channels, steps);
    prefer_large_pages(room.data(), static_cast<std::size_t>(room.size()) * sizeof(T));
    return room;
}

/// Looks at eight bytes at a time.
inline bool is_ascii(std::string_view bytes) {
    std::uint64_t seen = 0;
    for (; bytes.size() >= sizeof seen; bytes.remove_prefix(sizeof seen)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        seen |= word;
    }
    for (const char c : bytes) seen |= static_cast<unsigned char>(c);
    return (seen & 0x8080808080808080U) == 0;
}

/// The code units of UTF-16 text that starts with its byte-order mark.
inline std::u16string utf16_units(std::string_view bytes) {
    const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(bytes[i]); };
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>(byte(i + high) * 256 + byte(i + 1 - high));
    return units;
}

/// A device's text as UTF-8. What is not UTF-8 already is taken to be Latin-1.
inline std::string device_text(std::string_view bytes) {
    namespace conv = boost::locale::conv;
    try {
        return conv::utf_to_utf<char>(std::string(bytes), conv::stop);
    } catch (const conv::conversion_error&) {
        std::u16string units;
        for (const char c : bytes) units += static_cast<unsigned char>(c);
        return conv::utf_to_utf<char>(units);
    }
}

}  // namespace detail

/// A UTF-8 or UTF-16 file's text, as UTF-8 without a byte-order mark.
[[nodiscard]] inline std::string read_text(const path& file) {
    namespace conv = boost::locale::conv;
    constexpr std::string_view advice = " is not UTF-8 text: save it as CSV UTF-8";
    std::string content = read_bytes(file);
    try {
        if (content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF")) {
            require(content.size() % 2 == 0, file.string(), " is truncated within a character");
            content = conv::utf_to_utf<char>(detail::utf16_units(content), conv::stop);
        } else if (!detail::is_ascii(content)) {
            content = conv::utf_to_utf<char>(content, conv::stop);
        }
    } catch (const conv::conversion_error&) {
        fail(file.string(), advice);
    }
    require(content.find('\0') == std::string::npos, file.string(), advice);
    if (content.starts_with("\xEF\xBB\xBF")) content.erase(0, 3);
    return content;
}

/// The same for formats that programs also write in Latin-1.
[[nodiscard]] inline std::string read_device_text(const path& file) {
    const std::string bytes = read_bytes(file);
    const bool has_mark = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
                          bytes.starts_with("\xEF\xBB\xBF");
    return has_mark ? read_text(file) : detail::device_text(bytes);
}

}  // namespace spikecube::io
