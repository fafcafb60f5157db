#pragma once

// NumPy's array format.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <spikecube/core/transposed.hpp>
#include <spikecube/io/npy_header.hpp>
#include <spikecube/io/write.hpp>
#include <string>
#include <string_view>

namespace spikecube::io {

/// An array with any number of dimensions.
struct npy_array {
    list<index> shape;
    list<float> values;  ///< the last dimension varies fastest
};

namespace detail {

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
            const auto value = from_bytes<Stored>(bytes.data() + i * size, header.order);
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
            const series turned =
                transposed(Eigen::Map<const series>(part, length, block / length));
            std::copy_n(turned.data(), block, part);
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
    require(signals[0].get().size() > 0, file.string(), " cannot hold an empty array of shape (",
            shape, ')');
    draft whole(file);
    std::ostream& out = whole.stream();
    out << npy_magic << '\1' << '\0' << static_cast<char>(header.size() + 1) << '\0' << header
        << '\n';
    for (const series& signal : signals) {
        const series by_row = transposed(signal);
        out.write(reinterpret_cast<const char*>(by_row.data()), by_row.size() * 4);
    }
    whole.publish();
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

/// Writes a matrix as a 2-D array of floats. NaN and infinity are kept.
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
