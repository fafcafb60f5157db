#pragma once

#if __cplusplus < 202002L
#error "spikecube needs C++20: compile with -std=c++20"
#elif defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ < 16
#error "spikecube needs a newer clang: it is tested with clang 19"
#endif

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace spikecube {

/// What the library throws for bad input. The message names the cause and the place.
class error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

namespace detail {

/// A reference to anything that can be streamed. With it, all messages share one function, where a
/// template would be compiled for each.
class message_part {
    using manipulator = std::ios_base& (*)(std::ios_base&);

public:
    // NOLINTBEGIN(*-explicit-*): any value is a part
    message_part(const char* letters)
        : value_(letters),
          write_([](std::ostream& out, const void* at) { out << static_cast<const char*>(at); }) {}
    message_part(const manipulator& change)
        : value_(static_cast<const void*>(&change)), write_(write_as<manipulator>) {}
    template <class T>
    message_part(const T& value) : value_(static_cast<const void*>(&value)), write_(write_as<T>) {}
    // NOLINTEND(*-explicit-*)

    void write(std::ostream& out) const { write_(out, value_); }

private:
    template <class T>
    static void write_as(std::ostream& out, const void* at) {
        out << *static_cast<const T*>(at);
    }

    const void* value_;
    void (*write_)(std::ostream&, const void*);
};

[[gnu::noinline]] inline std::string joined(std::initializer_list<message_part> parts) {
    std::ostringstream out;
    out.imbue(std::locale::classic());
    for (const message_part& part : parts) part.write(out);
    return std::move(out).str();
}

[[noreturn, gnu::cold, gnu::noinline]] inline void raise(
    std::initializer_list<message_part> parts) {
    throw error(joined(parts));
}

}  // namespace detail

/// The parts, streamed one after another in the classic locale.
template <class... Parts>
[[nodiscard]] std::string text(const Parts&... parts) {
    return detail::joined({parts...});
}

/// Throws an `error` whose message is made of the parts.
template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
    detail::raise({parts...});
}

/// Throws an `error` made of the parts unless the condition holds.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
    if (!condition) detail::raise({parts...});
}

/// What `action()` returns. An `error` that it throws gets the parts in front of its message.
template <class Action, class... Parts>
decltype(auto) with_place(const Action& action, const Parts&... place) {
    try {
        return action();
    } catch (const error& cause) {
        fail(place..., ": ", cause.what());
    }
}

/// Checks that a parameter lies in [low, high].
inline void require_within(std::string_view name, double value, double low, double high) {
    require(value >= low && value <= high, name, " must be between ", low, " and ", high,
            ", but is ", value);
}

/// Checks that a number, or each in a list or a matrix, is finite. Positions count from 1.
template <class Values>
void require_finite(std::string_view name, const Values& values) {
    if constexpr (std::is_arithmetic_v<Values>) {
        require(std::isfinite(values), name, " must be finite, but is ", values);
    } else {
        const auto* const first = values.data();
        const auto* const end = first + values.size();
        const auto* const bad = std::find_if(first, end, [](auto x) { return !std::isfinite(x); });
        if (bad != end)
            fail(name, " must be finite, but value ", bad - first + 1, " of ", end - first, " is ",
                 *bad);
    }
}

/// Checks that a parameter is finite and no less than `low`.
inline void require_at_least(std::string_view name, double value, double low) {
    require(value >= low && std::isfinite(value), name, " must be at least ", low, ", but is ",
            value);
}

/// Checks that a parameter is finite and greater than zero.
inline void require_positive(std::string_view name, double value) {
    require(value > 0 && std::isfinite(value), name, " must be above 0, but is ", value);
}

}  // namespace spikecube
