#pragma once

// The header of NumPy's array format, versions 1.0 to 3.0, as documented in numpy.lib.format.

#include <algorithm>
#include <cstdint>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/channel.hpp>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/file.hpp>

namespace spikecube::io {

/// The most values that an array may have.
inline constexpr index max_array_values = max_values;

namespace detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

struct npy_header {
    std::string type;  ///< kind and bytes, such as "f4"
    std::endian order = std::endian::little;
    bool fortran_order = false;
    list<index> shape{};
    index count = 1;
};

/// The Python dictionary that describes the array.
inline std::string read_npy_dictionary(input_file& input) {
    require(input.remaining() >= 8 && input.read(6) == npy_magic, input.name(),
            " is not a .npy file: write it with numpy.save");
    const int version = static_cast<unsigned char>(input.read(2)[0]);
    require(version >= 1 && version <= 3, input.name(), " has format version ", version,
            ", but only 1 to 3 are known");
    const std::string field = input.read(version == 1 ? 2 : 4) + std::string(2, '\0');
    const index length = from_bytes<std::uint32_t>(field.data(), std::endian::little);
    require(length <= 1 << 20, input.name(), " is damaged: its header claims ", length, " bytes");
    std::string dictionary = input.read(length);
    std::erase(dictionary, ' ');
    std::ranges::replace(dictionary, '"', '\'');
    return dictionary;
}

/// A dictionary's value, from after the `opening` text to before one of the `closing` characters.
inline std::string_view npy_entry(std::string_view dictionary, std::string_view key,
                                  std::string_view opening, std::string_view closing,
                                  std::string_view file) {
    const std::string before = text('\'', key, "':", opening);
    const auto start = dictionary.find(before);
    const auto end = dictionary.find_first_of(closing, start + before.size());
    require(start != std::string_view::npos && end != std::string_view::npos, file,
            " is not a plain array: its header has no usable '", key, "'");
    return dictionary.substr(start + before.size(), end - start - before.size());
}

inline void parse_npy_shape(std::string_view shape, npy_header& header, std::string_view file) {
    for (std::string_view rest = shape; !rest.empty();) {
        std::string_view digits = rest.substr(0, rest.find(','));
        rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
        if (digits.ends_with('L')) digits.remove_suffix(1);  // as Python 2 wrote them
        const index length = plain_number<index>(digits).value_or(-1);
        if (length <= 0 || length > max_array_values / header.count || header.shape.count() == 64)
            fail(file, " has the shape ", quote(shape), ", but an array must have 1 to ",
                 max_array_values, " values");
        header.shape.push_back(length);
        header.count *= length;
    }
}

inline npy_header read_npy_header(input_file& input) {
    const std::string dictionary = read_npy_dictionary(input);
    const std::string_view type = npy_entry(dictionary, "descr", "'", "'", input.name());
    const std::string_view fortran = npy_entry(dictionary, "fortran_order", "", ",}", input.name());
    require(type.find_first_of("<>|") == 0 && (fortran == "True" || fortran == "False"),
            input.name(), " is damaged: its header gives no valid byte order or storage order");
    npy_header header{std::string(type.substr(1)),
                      type[0] == '>' ? std::endian::big : std::endian::little, fortran == "True"};
    parse_npy_shape(npy_entry(dictionary, "shape", "(", ")", input.name()), header, input.name());
    return header;
}

/// Where the value that is stored at an offset belongs, such as "(2, 1, 5)", counting from 1.
inline std::string npy_position(const npy_header& header, index offset) {
    std::string position;
    index stride = header.fortran_order ? 1 : header.count;
    for (const index length : header.shape) {
        if (!header.fortran_order) stride /= length;
        position += text(position.empty() ? "" : ", ", offset / stride % length + 1);
        if (header.fortran_order) stride *= length;
    }
    return text('(', position, ')');
}

}  // namespace detail

}  // namespace spikecube::io
