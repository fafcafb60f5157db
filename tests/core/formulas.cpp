#include <spikecube/core/formulas.hpp>

#include "support/check.hpp"

TEST_CASE("tabulate places each entry, in the type that is asked for") {
    const Eigen::MatrixXd table =
        sc::tabulate(2, 3, [](sc::index i, sc::index j) { return 10 * i + j; });
    CHECK(table == (Eigen::MatrixXd(2, 3) << 0, 1, 2, 10, 11, 12).finished());
    CHECK(sc::tabulate<sc::list<int>>(3, [](sc::index i) { return i * i; }) ==
          sc::list<int>{0, 1, 4});
    CHECK(sc::tabulate(0, [](sc::index i) { return i; }).size() == 0);
    CHECK(sc::span_of(table, 1).back() == 11);
    CHECK(sc::span_of(table).size() == 6);
}

TEST_CASE("Vectorised loops and sums reach every position once, whatever the length") {
    for (sc::index n = 0; n < 70; ++n) {
        sc::list<float> x(n + 1, 1.0F);
        sc::vectorised(n, [&](sc::index i) { x[i] += static_cast<float>(i); });
        CHECK(x[n] == 1);
        const sc::index triangle = n * (n + 1) / 2;
        const auto term = [&](sc::index i) { return x[i]; };
        CHECK(sc::sum_over(n, term) == static_cast<float>(triangle));
        CHECK(sc::vectorised_sum(n, term) == static_cast<float>(triangle));
        CHECK(sc::sum_over(n, [](sc::index i) { return i % 2 == 1; }) == n / 2);
    }
}

TEST_CASE("all_finite finds a bad value at any place, and looks only inside a block") {
    Eigen::MatrixXf x = Eigen::MatrixXf::Ones(9, 11);
    CHECK(sc::all_finite(x));
    for (float& value : sc::span_of(x)) {
        for (const float bad : {NAN, INFINITY, -INFINITY}) {
            value = bad;
            CHECK_FALSE(sc::all_finite(x));
        }
        value = 1;
    }
    x(8, 5) = NAN;
    CHECK(sc::all_finite(x.topRows(8)));
    CHECK_FALSE(sc::all_finite(x.bottomRows(8)));
}

TEST_CASE("span_of follows a block's stride, and best_by takes the first of equals") {
    const Eigen::MatrixXd table =
        sc::tabulate(4, 3, [](sc::index i, sc::index j) { return i + 4 * j; });
    const auto top = table.topRows(2);
    CHECK(sc::span_of(top, 1)[0] == 4);
    CHECK(sc::best_by(9, [](sc::index i) { return i % 4; }) == 3);
}
