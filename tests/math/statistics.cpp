#include <boost/math/distributions/fisher_f.hpp>
#include <spikecube/math/statistics.hpp>

#include "support/check.hpp"

TEST_CASE("t and F tests agree with SciPy") {
    const Eigen::ArrayXd a = Eigen::Array<double, 5, 1>(1.2, 3.4, 2.2, 5.1, 4.0);
    const Eigen::ArrayXd b = Eigen::Array<double, 6, 1>(2.5, 6.1, 7.3, 5.9, 9.0, 4.4);
    CHECK(sc::math::welch_test(a, b).t == Approx(-2.3459988773055613));
    CHECK(sc::math::welch_test(a, b).p == Approx(0.044480154211355726));
    CHECK(sc::math::paired_test(a, b.head(5)).p == Approx(0.02970294624286759));
    CHECK(sc::math::f_tail(3.2, 4, 17) == Approx(0.039402570364665476));
    CHECK(sc::math::f_tail(80, 3, 300) / 4.746829009598194e-38 == Approx(1));
    CHECK(sc::math::paired_test(a, a).p == 1);
}

TEST_CASE("False discovery rates and AUROC by hand") {
    CHECK(sc::math::false_discovery_rates({0.5, 0.0625, 0.25, 0.078125}) ==
          sc::list<double>{0.5, 0.15625, 1.0 / 3, 0.15625});
    CHECK(sc::math::auroc({3, 1}, {0, 1, 2}) == 0.75);
    CHECK(sc::math::quantile({4, 1, 2}, 0.75) == 3);
}

TEST_CASE("A statistic of values that are not finite is refused") {
    const Eigen::ArrayXd sound = Eigen::ArrayXd::LinSpaced(3, 0, 1);
    Eigen::ArrayXd holed = sound;
    holed[1] = NAN;
    for (const auto test :
         {sc::math::welch_test, sc::math::paired_test, sc::math::correlation_test})
        CHECK_REFUSED(test(sound, holed), "value 2 of 3 is nan");
    CHECK_REFUSED(sc::math::auroc({1}, {0, NAN}), "value 2 of 2 is nan");
    CHECK_REFUSED(sc::math::quantile({1, NAN}, 0.5), "value 2 of 2 is nan");
    CHECK_REFUSED(sc::math::quantile({1, 2}, 50), "but is 50");
    CHECK_REFUSED(sc::math::false_discovery_rates({0.1, NAN}), "but is nan");
}

TEST_CASE("F tails agree with Boost's over all freedoms and far into the tail") {
    namespace policies = boost::math::policies;
    using fisher_f =
        boost::math::fisher_f_distribution<double,
                                           policies::policy<policies::promote_double<false>>>;
    for (const double below : {1.0, 2.5, 10.0, 300.0, 1e4, 1e6})
        for (const double above : {1.0, 2.0, 3.0, 64.0, 1000.0})
            for (int k = -20; k <= 20; ++k) {
                const double f = std::pow(1.7, k);
                const double p = cdf(complement(fisher_f(above, below), f));
                if (p > 1e-200)
                    CHECK(sc::math::f_tail(f, above, below) / p == Approx(1).epsilon(1e-7));
            }
    CHECK(sc::math::f_tail(HUGE_VAL, 1, 5) == 0);
    CHECK_REFUSED(sc::math::f_tail(2, 1, 0), "degrees of freedom must be above 0, but is 0");
}
