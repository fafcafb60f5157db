#pragma once

// NumPy's array format, versions 1.0 to 3.0, as documented in numpy.lib.format.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <limits>
#include <spikecube/core/transposed.hpp>
#include <spikecube/io/cell.hpp>
#include <spikecube/io/file.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// The most values that an array may have: 16 GiB of floats.
inline constexpr index max_array_values = index{1} << 32;

/// An array with any number of dimensions.
struct npy_array {
    list<index> shape;
    list<float> values;  ///< the last dimension varies fastest
};

namespace detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// The value that the bytes hold in the given order.
template <class T>
T load(const char* from, std::endian order) {
    std::array<char, sizeof(T)> bytes{};
    std::copy_n(from, sizeof(T), bytes.begin());
    if (order != std::endian::native) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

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
    const index length = load<std::uint32_t>(field.data(), std::endian::little);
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

/// The values in the order in which they are stored, read a block at a time.
template <class Stored>
list<float> read_npy_values(input_file& input, const npy_header& header) {
    constexpr index size = sizeof(Stored);
    constexpr index block = 1 << 14;
    require(
        input.remaining() == header.count * size, input.name(),
        input.remaining() < header.count * size ? " is truncated" : " holds more than one array",
        ": its shape needs ", header.count * size, " bytes, but ", input.remaining(), " follow");
    list<float> values(header.count);
    for (index first = 0; first < header.count; first += block) {
        const index count = std::min(block, header.count - first);
        const std::string bytes = input.read(count * size);
        if (std::is_same_v<Stored, float> && header.order == std::endian::native) {
            std::memcpy(&values[first], bytes.data(), bytes.size());
            continue;
        }
        for (index i = 0; i < count; ++i) {
            const auto value = load<Stored>(bytes.data() + i * size, header.order);
            if constexpr (std::is_same_v<Stored, double>)
                if (std::abs(value) > std::numeric_limits<float>::max() && std::isfinite(value))
                    fail(input.name(), ": the value ", value, " at ",
                         npy_position(header, first + i),
                         ", counting from 1, is too large for a float");
            values[first + i] = static_cast<float>(value);
        }
    }
    return values;
}

inline list<float> read_npy_values_of_type(input_file& input, const npy_header& header) {
    const std::string& type = header.type;
    if (type == "f2") return read_npy_values<Eigen::half>(input, header);
    if (type == "f4") return read_npy_values<float>(input, header);
    if (type == "f8") return read_npy_values<double>(input, header);
    if (type == "i1") return read_npy_values<std::int8_t>(input, header);
    if (type == "i2") return read_npy_values<std::int16_t>(input, header);
    if (type == "i4") return read_npy_values<std::int32_t>(input, header);
    if (type == "i8") return read_npy_values<std::int64_t>(input, header);
    if (type == "u1" || type == "b1") return read_npy_values<std::uint8_t>(input, header);
    if (type == "u2") return read_npy_values<std::uint16_t>(input, header);
    if (type == "u4") return read_npy_values<std::uint32_t>(input, header);
    if (type == "u8") return read_npy_values<std::uint64_t>(input, header);
    fail(input.name(), " holds ", type == "O" ? "Python objects" : "values of type " + quote(type),
         ", but floats, integers or booleans are needed: save it with astype('float32')");
}

/// Makes the last dimension vary fastest instead of the first, one transposition per dimension.
inline void to_c_order(npy_array& array) {
    index block = array.values.count();
    for (const index length : array.shape) {
        for (index first = 0; first < array.values.count(); first += block) {
            float* const part = &array.values[first];
            Eigen::MatrixXf::Map(part, block / length, length) =
                Eigen::MatrixXf::Map(part, length, block / length).transpose().eval();
        }
        block /= length;
    }
}

/// Writes signals of one shape in C order, after a header with the given shape.
inline void write_npy_signals(const path& file, std::string_view shape,
                              const series_refs& signals) {
    std::string header = text("{'descr': '", std::endian::native == std::endian::big ? '>' : '<',
                              "f4', 'fortran_order': False, 'shape': (", shape, "), }");
    header.resize(117, ' ');  // the values start at byte 128
    std::ofstream out(file, std::ios::binary);
    out << npy_magic << '\1' << '\0' << static_cast<char>(header.size() + 1) << '\0' << header
        << '\n';
    for (const series& signal : signals) {
        const series by_row = transposed(signal);
        out.write(reinterpret_cast<const char*>(by_row.data()), by_row.size() * 4);
    }
    out.close();
    require(out.good(), file.string(), " could not be written");
}

}  // namespace detail

/// Reads an array of floats, integers or booleans as floats. NaN and infinity are kept.
[[nodiscard]] inline npy_array read_npy(const path& file) {
    input_file input(file);
    const detail::npy_header header = detail::read_npy_header(input);
    npy_array array{header.shape, detail::read_npy_values_of_type(input, header)};
    if (header.fortran_order) detail::to_c_order(array);
    return array;
}

/// Writes a matrix as a 2-D array of floats.
inline void write_npy(const path& file, const series& matrix) {
    detail::write_npy_signals(file, text(matrix.rows(), ", ", matrix.cols()), {std::cref(matrix)});
}

/// Writes samples of one shape as a (sample, channel, time) array of floats.
inline void write_npy(const path& file, const list<series>& samples) {
    require(!samples.empty(), "there are no samples to write to ", file.string());
    const index channels = samples[0].rows();
    const index steps = samples[0].cols();
    for (index i = 0; i < samples.count(); ++i)
        require(samples[i].rows() == channels && samples[i].cols() == steps, file.string(),
                " needs samples of one shape, but sample 1 is ", channels, " x ", steps,
                " and sample ", i + 1, " is ", samples[i].rows(), " x ", samples[i].cols());
    detail::write_npy_signals(file, text(samples.count(), ", ", channels, ", ", steps),
                              {samples.begin(), samples.end()});
}

}  // namespace spikecube::io
