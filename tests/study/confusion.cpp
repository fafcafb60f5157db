#include <spikecube/study/evaluation.hpp>

#include "support/check.hpp"

TEST_CASE("Scores follow from the confusion matrix") {
    sc::confusion table{Eigen::MatrixX<sc::index>(3, 3)};
    table.counts << 8, 1, 1, 2, 3, 0, 0, 0, 0;  // the third class was never tested
    CHECK(table.accuracy() == Approx(11.0 / 15));
    CHECK(table.balanced_accuracy() == Approx((0.8 + 0.6) / 2));
    CHECK(table.precision(1) == Approx(0.75));
    CHECK(table.recall(1) == Approx(0.6));
    CHECK(table.f_score(1) == Approx(2 * 0.75 * 0.6 / 1.35));
    CHECK(table.mean_precision() == Approx((0.8 + 0.75) / 2));
    CHECK(table.f_score(2) == 0);
}

TEST_CASE("A regression has an RMSE and no accuracy") {
    const sc::evaluation result{{}, {{0, 0, 1, {4, {}, {}}}, {1, 0, 2, {-2, {}, {}}}}};
    CHECK(result.rmse() == Approx(std::sqrt(12.5)));
    CHECK_REFUSED(result.accuracy(), "use rmse()");
}

TEST_CASE("Scores of no tests, or of classes that do not exist, are refused") {
    sc::confusion table{Eigen::MatrixX<sc::index>::Ones(2, 2)};
    CHECK_REFUSED(table.recall(2), "no class 2 among 2");
    CHECK_REFUSED(table.precision(-1), "no class -1 among 2");
    CHECK_REFUSED(table.f_score(99), "no class 99 among 2");
    table.counts.setOnes(3, 2);
    CHECK_REFUSED(table.accuracy(), "square, but is 3 by 2");
    CHECK_REFUSED(sc::confusion{}.accuracy(), "no tests");
    CHECK_REFUSED(sc::confusion{}.balanced_accuracy(), "no tests");
    CHECK_REFUSED(sc::evaluation{}.accuracy(), "no tests");
    const sc::evaluation stray{{"a", "b"}, {{0, 0, 1, {4, {}, {}}}}};
    CHECK_REFUSED(stray.accuracy(), "between 0 and 1, but is 4");
}
