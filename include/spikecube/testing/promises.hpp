#pragma once

// The promises that policies of every kind make.

#include <future>
#include <spikecube/core/archive.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/testing/verdict.hpp>

namespace spikecube::testing::detail {

/// What a policy made of some input, as numbers, with words for a row and a column.
struct behaviour {
    Eigen::MatrixXd values;
    std::string_view row;
    std::string_view column;

    void require_finite() const {
        for_each([&](index r, index c) {
            if (!std::isfinite(values(r, c))) fail(place(r, c), " is ", values(r, c));
        });
    }

    /// `when` says how the other came about.
    void require_same(const behaviour& other, std::string_view when, double tolerance = 0) const {
        require(values.rows() == other.values.rows() && values.cols() == other.values.cols(),
                "there are ", values.rows(), " x ", values.cols(), " values, but ",
                other.values.rows(), " x ", other.values.cols(), ' ', when);
        for_each([&](index r, index c) {
            if (!agree(values(r, c), other.values(r, c), tolerance))
                fail(place(r, c), " is ", values(r, c), ", but ", other.values(r, c), ' ', when);
        });
    }

    /// The tolerance is relative, and absolute below 1.
    [[nodiscard]] static bool agree(double a, double b, double tolerance) {
        return a == b || (std::isnan(a) && std::isnan(b)) ||
               std::abs(a - b) <= tolerance * std::max(std::min(std::abs(a), std::abs(b)), 1.0);
    }

private:
    void for_each(const std::function<void(index, index)>& visit) const {
        for (index c = 0; c < values.cols(); ++c)
            for (index r = 0; r < values.rows(); ++r) visit(r, c);
    }

    [[nodiscard]] std::string place(index r, index c) const {
        return text(row, ' ', r + 1, ", ", column, ' ', c + 1);
    }
};

/// How many different inputs `check_pure` asks for.
inline constexpr index inputs = 4;

/// Checks that `run(i)` depends on its input i alone: not on earlier calls, nor on other threads.
inline void check_pure(verdict& found, const std::function<behaviour(index)>& run) {
    list<behaviour> first;
    const auto require_as_first = [&](index i, std::string_view when) {
        first[i].require_same(run(i), when);
    };
    const bool repeats = found.check("it gives the same results every time", [&] {
        for (index i = 0; i < inputs; ++i) first.push_back(run(i));
        for (index i = inputs - 1; i >= 0; --i) require_as_first(i, "the second time");
    });
    if (!repeats) return;
    found.check("it can be used from many threads at once", [&] {
        list<std::future<void>> threads;
        for (index i = 0; i < inputs; ++i)
            threads.push_back(std::async(std::launch::async, [&, i] {
                for (int round = 0; round < 4; ++round) require_as_first(i, "beside other threads");
            }));
        for (std::future<void>& each : threads) each.get();
    });
}

/// Starts a verdict with the promises of `validate()`. Nothing else is tried unless it is true.
template <class Policy>
verdict check_settings(const Policy& policy) {
    verdict found{to_string(policy)};
    if constexpr (requires { policy.validate(); }) {
        if (!found.check("its settings are valid", [&] { policy.validate(); })) return found;
        found.check("validate() refuses NaN", [&] {
            Policy spoilt = policy;
            for_each_parameter(spoilt, [&]<class T>(const std::string& name, T& value) {
                if constexpr (std::is_floating_point_v<T>) {
                    const T usual = std::exchange(value, std::numeric_limits<T>::quiet_NaN());
                    require(!verdict{}.check("", [&] { spoilt.validate(); }), name, " may be NaN");
                    value = usual;
                }
            });
        });
    }
    return found;
}

/// Checks that a fitted object which has `store` behaves alike once it is saved and loaded.
template <class Fitted>
void check_storage(verdict& found, const Fitted& fitted, const auto& behaviour_of) {
    if constexpr (requires(archive_reader in) { Fitted{}.store(in); })
        found.check("store() saves all that it has learnt", [&] {
            archive_writer out;
            out(fitted);
            Fitted loaded{};
            archive_reader in(out.bytes);
            in(loaded);
            behaviour_of(fitted).require_same(behaviour_of(loaded), "after loading");
        });
}

}  // namespace spikecube::testing::detail
