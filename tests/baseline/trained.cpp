#include <spikecube/baseline/ecf.hpp>
#include <spikecube/baseline/ecmc.hpp>
#include <spikecube/baseline/knn.hpp>
#include <spikecube/baseline/majority.hpp>
#include <spikecube/baseline/mlp.hpp>
#include <spikecube/baseline/mlr.hpp>
#include <spikecube/study/cross_validate.hpp>

#include "vectors.hpp"

TEST_CASE("Window means cover every step of long and short signals") {
    using sc::baseline::window_means;
    const sc::series signal{{1, 3, 5, 7, 12}, {0, 2, 0, 0, 3}};
    CHECK(window_means(signal, 2) == Eigen::Vector4d{2, 1, 8, 1});
    CHECK(window_means(sc::series{{1, 5}}, 4) == Eigen::Vector4d{1, 1, 5, 5});
    const sc::series wide = sc::generator(1).normal(7, 9);
    CHECK(support::distance(window_means(wide, 1), wide.rowwise().mean()) < 1e-6);
    const sc::series voxels = wide.replicate(70, 1);
    CHECK(window_means(voxels, 2).tail(wide.rows()) == window_means(wide, 2).tail(wide.rows()));
    CHECK_REFUSED(window_means(sc::series(2, 0), 4), "0 steps");
}

TEST_CASE("Scaling uses training statistics and silences flat features") {
    const sc::baseline::scaling usual(Eigen::MatrixXd{{1, 5, 1, 5}, {0.1, 0.1, 0.1, 0.1}});
    CHECK(usual.apply(Eigen::Vector2d{9, 70}) == Eigen::Vector2f{3, 0});
    CHECK(usual.restore(3) == 9);
    CHECK(usual.apply(Eigen::Vector2d{-1e30, 0})(0) == -1e6F);
    CHECK(std::isnan(usual.apply(Eigen::Vector2d{std::nan(""), 0})(0)));
    CHECK_REFUSED(sc::baseline::scaling(Eigen::MatrixXd(2, 0)), "no samples");
}

TEST_CASE("The majority baseline predicts the commonest class or the mean") {
    const Eigen::MatrixXf x{{1, 2, 3, 4}};
    const sc::baseline::majority control;
    const auto answer =
        sc::fit(control, support::vectors(x, {0, 1, 1, 1}, 2)).predict(support::level(1));
    CHECK(answer.label == "b");
    CHECK(answer.scores == Eigen::Vector2f{0.25F, 0.75F});
    CHECK(support::recalled(control, support::vectors(x, {1, 2, 3, 10})) == sc::list<double>(4, 4));
}

TEST_CASE("The knn baseline weights neighbours by inverse distance") {
    const auto data = support::vectors(Eigen::MatrixXf{{0, 4, 100}}, {10, 30, 500});
    const auto fitted = sc::fit(sc::baseline::knn{.neighbours = 2}, data);
    CHECK(fitted.predict(support::level(1)).value == Approx(15));
    CHECK_REFUSED(sc::fit(sc::baseline::knn{.neighbours = 0}, data), "knn.neighbours");
}

TEMPLATE_TEST_CASE("A baseline works as a model does", "", sc::baseline::mlp, sc::baseline::mlr,
                   sc::baseline::knn, sc::baseline::ecmc, sc::baseline::ecf) {
    const TestType method;
    sc::dataset data = support::small_eeg();
    const auto validated = [&](int threads) {
        return sc::cross_validate(method, data, {}, sc::execution{.threads = threads});
    };
    const sc::evaluation result = validated(1);

    SECTION("It separates easy classes at any thread count") {
        CHECK(result.balanced_accuracy() > 0.9);
        CHECK(support::all_scores(validated(3)) == support::all_scores(result));
    }
    SECTION("Units and offsets do not matter") {
        for (sc::series& x : data.samples) x = (x.array() + 20) * 1e-6F;
        CHECK(support::score_gap(support::all_scores(validated(1)), support::all_scores(result)) <
              1e-3);
    }
    SECTION("A flat channel and unequal lengths are harmless") {
        for (sc::index i = 0; sc::series & x : data.samples) {
            x = x.leftCols(x.cols() - i++ % 4).eval();
            x.row(0).setConstant(0.1F);
        }
        CHECK(validated(1).balanced_accuracy() > 0.9);
    }
    SECTION("A prediction does not depend on the other samples") {
        const auto fitted = sc::fit(method, data);
        CHECK(fitted.predict(data.samples[3]).scores == fitted.predict(data)[3].scores);
    }
    SECTION("Bad input is refused") {
        CHECK_REFUSED(sc::fit(method, data).predict(support::level(1)), "has 1 channels");
        CHECK_REFUSED(sc::fit(TestType{.windows = 0}, data), "windows must be between 1");
        const std::stop_source source;
        source.request_stop();
        CHECK_REFUSED(sc::fit(method, data, {.stop = source.get_token()}), "cancelled");
    }
}
