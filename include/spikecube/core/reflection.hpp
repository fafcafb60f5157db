#pragma once

#include <array>
#include <boost/hana/for_each.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <charconv>
#include <cmath>
#include <limits>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>
#include <string>
#include <string_view>
#include <type_traits>

/// Inside a policy: gives its name and lists its parameters, for printing, saving and search.
/// A parameter is a number, a bool, an enum with a `names_of` function, or a reflected struct.
#define SPIKECUBE_REFLECT(type, ...)                                              \
    static constexpr std::string_view reflected_name = #type;                     \
    template <class Self = type> /* so that it is compiled only if used */        \
    static constexpr auto reflected_members() {                                   \
        return ::boost::hana::make_tuple(                                         \
            ::spikecube::detail::no_member {} __VA_OPT__(BOOST_PP_SEQ_FOR_EACH(   \
                SPIKECUBE_MEMBER, Self, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)))); \
    }

#define SPIKECUBE_MEMBER(unused, type, name) \
    , ::spikecube::detail::member<decltype(&type::name)> { BOOST_PP_STRINGIZE(name), &type::name }

namespace spikecube {

namespace detail {

struct no_member {};

template <class Pointer>
struct member {
    std::string_view name;
    Pointer pointer;
};

}  // namespace detail

template <class T>
concept reflected = requires { std::remove_cvref_t<T>::reflected_members(); };

/// A member that holds one value, rather than further parameters.
template <class T>
concept scalar_parameter =
    std::is_arithmetic_v<std::remove_cvref_t<T>> || std::is_enum_v<std::remove_cvref_t<T>>;

/// Calls `visit(name, member)` for each reflected member, if there are any.
template <class Policy, class Visitor>
constexpr void for_each_member(Policy& policy, const Visitor& visit) {
    if constexpr (reflected<Policy>)
        boost::hana::for_each(Policy::reflected_members(), [&](auto member) {
            if constexpr (!std::is_same_v<decltype(member), detail::no_member>)
                visit(member.name, policy.*member.pointer);
        });
}

/// Calls `visit(path, value)` for each scalar at any depth, with paths like "neuron.threshold".
template <class Policy, class Visitor>
void for_each_parameter(Policy& policy, const Visitor& visit, const std::string& prefix = {}) {
    for_each_member(policy, [&](std::string_view name, auto& member) {
        if constexpr (scalar_parameter<decltype(member)>)
            visit(prefix + std::string(name), member);
        else
            for_each_parameter(member, visit, prefix + std::string(name) + '.');
    });
}

/// The name that a policy reflects, or "custom".
template <class Policy>
[[nodiscard]] constexpr std::string_view name_of() {
    if constexpr (reflected<Policy>)
        return Policy::reflected_name;
    else
        return "custom";
}

/// A policy or a parameter as text, such as "lif{threshold=0.5, decay=0.96875}". Numbers are given
/// in the shortest form that reads back exactly.
template <class T>
[[nodiscard]] std::string to_string(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_enum_v<T>) {
        return std::string(names_of(value).at(static_cast<std::size_t>(value)));
    } else if constexpr (std::is_arithmetic_v<T>) {
        std::array<char, 32> digits{};
        return {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr};
    } else {
        std::string members;
        for_each_member(value, [&](std::string_view name, const auto& member) {
            members.append(members.empty() ? "" : ", ").append(name).append("=");
            members += spikecube::to_string(member);
        });
        return text(name_of<T>(), '{', members, '}');
    }
}

/// One of a policy's parameters.
struct parameter {
    std::string name;
    double value = 0;

    bool operator==(const parameter&) const = default;
};

/// Every parameter of a policy or a model. An enum's value is its position.
template <class Policy>
[[nodiscard]] list<parameter> parameters(const Policy& policy) {
    list<parameter> all;
    for_each_parameter(policy, [&](const std::string& name, auto value) {
        all.push_back({name, static_cast<double>(value)});
    });
    return all;
}

/// Sets the parameter with the given path.
template <class Policy>
void set_parameter(Policy& policy, std::string_view path, double value) {
    std::string known;
    bool found = false;
    for_each_parameter(policy, [&]<class T>(const std::string& name, T& member) {
        known.append(known.empty() ? "" : ", ").append(name);
        if (name != path) return;
        require_finite(name, value);
        if constexpr (std::is_enum_v<T>)
            require_within(name, value, 0, static_cast<double>(names_of(member).size() - 1));
        else  // 2^63 keeps the limit of a 64-bit seed convertible
            require_within(name, value, static_cast<double>(std::numeric_limits<T>::lowest()),
                           std::min(static_cast<double>(std::numeric_limits<T>::max()), 0x1p63));
        require(std::is_floating_point_v<T> || value == std::floor(value), name,
                " must be a whole number, but is ", value);
        member = static_cast<T>(value);
        found = true;
    });
    require(found, "there is no parameter '", path, "'; the parameters are: ", known);
}

/// Calls a policy's `validate()`, if it has one.
template <class Policy>
void validate(const Policy& policy) {
    if constexpr (requires { policy.validate(); }) policy.validate();
}

}  // namespace spikecube
