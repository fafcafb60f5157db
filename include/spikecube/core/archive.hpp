#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <spikecube/core/bytes.hpp>
#include <spikecube/core/reflection.hpp>
#include <string>

namespace spikecube {

// A type is stored by its `void store(auto& archive) { archive(member, member, ...); }`, which
// serves both writing and reading. Numbers, strings, lists, optionals and Eigen matrices need
// nothing. A reflected policy is stored by the names of its parameters, so it may gain parameters
// without spoiling old files.
//
// Values are little-endian. Integers of more than a byte take 8, whatever their width in memory.

namespace detail {

template <class T>
using stored_as =
    std::conditional_t<std::is_floating_point_v<T>, T,
                       std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint64_t>>;

template <class T>
concept matrix_like = requires(T m) { m.resize(m.rows(), m.cols()); };

}  // namespace detail

/// Turns values into bytes.
class archive_writer {
public:
    std::string bytes;

    void operator()(const auto&... values) { (write(values), ...); }

private:
    template <class T>
    void write(const T& value) {
        if constexpr (scalar_parameter<T>) {
            using stored = detail::stored_as<T>;
            using raw = std::array<char, sizeof(stored)>;
            const auto native = std::bit_cast<raw>(static_cast<stored>(value));
            bytes.append(from_bytes<raw>(native.data(), std::endian::little).data(), sizeof(raw));
        } else if constexpr (requires(T t) { t.store(*this); }) {
            const_cast<T&>(value).store(*this);  // writing changes nothing
        } else if constexpr (detail::matrix_like<T>) {
            (*this)(value.rows(), value.cols());
            for (index k = 0; k < value.size(); ++k) write(value.data()[k]);
        } else if constexpr (std::ranges::range<T>) {
            write(value.size());
            for (const auto& item : value) write(item);
        } else if constexpr (requires { value.has_value(); }) {
            write(value.has_value());
            if (value) write(*value);
        } else {
            static_assert(reflected<T>,
                          "This type cannot be saved. A policy needs SPIKECUBE_REFLECT, and what "
                          "its fit returns needs a default constructor and `void store(auto& "
                          "archive) { archive(members...); }`.");
            write(parameters(value).size());
            for_each_parameter(value, [&](const std::string& name, auto number) {
                (*this)(name, to_string(+static_cast<detail::stored_as<decltype(number)>>(number)));
            });
        }
    }
};

/// Turns those bytes back into values. No length is believed beyond the bytes that are left.
class archive_reader {
public:
    explicit archive_reader(std::string_view bytes) : rest_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }

    [[nodiscard]] bool done() const { return rest_.empty(); }

private:
    index length(index items_per_step = 1) {
        index count = 0;
        read(count);
        require(count >= 0 && (items_per_step == 0 || count <= std::ssize(rest_) / items_per_step),
                "it claims ", count, " items where ", rest_.size(), " bytes are left");
        return count;
    }

    template <class T>
    static T narrow(detail::stored_as<T> stored) {
        const auto value = static_cast<T>(stored);
        if constexpr (!std::is_floating_point_v<T>)
            require(static_cast<detail::stored_as<T>>(value) == stored, "the number ", +stored,
                    " is too large for its place");
        return value;
    }

    template <class T>
    void read(T& value) {
        if constexpr (scalar_parameter<T>) {
            using stored = detail::stored_as<T>;
            require(rest_.size() >= sizeof(stored), "it ends early");
            value = narrow<T>(from_bytes<stored>(&rest_.front(), std::endian::little));
            rest_.remove_prefix(sizeof(stored));
        } else if constexpr (requires { value.store(*this); }) {
            value.store(*this);
        } else if constexpr (detail::matrix_like<T>) {
            const index rows = length(0);
            const index columns = length(rows);
            const auto fits = [](int fixed, index given) {
                return fixed == Eigen::Dynamic || fixed == given;
            };
            require(fits(T::RowsAtCompileTime, rows) && fits(T::ColsAtCompileTime, columns),
                    "a matrix of ", rows, " x ", columns, " is out of place");
            value.resize(rows, columns);
            for (index k = 0; k < value.size(); ++k) read(value.data()[k]);
        } else if constexpr (std::ranges::range<T>) {
            value.clear();
            for (index left = length(); left > 0; --left) {
                value.push_back({});
                read(value.back());
            }
        } else if constexpr (requires { value.has_value(); }) {
            bool present = false;
            read(present);
            if (present) read(value.emplace());
        } else {
            for (index left = length(); left > 0; --left) read_parameter(value);
        }
    }

    template <reflected Policy>
    void read_parameter(Policy& policy) {
        std::string path;
        std::string digits;
        (*this)(path, digits);
        bool found = false;
        for_each_parameter(policy, [&]<class T>(const std::string& name, T& member) {
            detail::stored_as<T> number{};
            if (name != path ||
                std::from_chars(digits.data(), digits.data() + digits.size(), number).ec !=
                    std::errc{})
                return;
            member = narrow<T>(number);
            found = true;
        });
        require(found, "it sets ", path, " to ", digits, ", which this program does not know");
    }

    std::string_view rest_;
};

}  // namespace spikecube
