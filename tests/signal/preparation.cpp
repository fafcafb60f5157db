#include <spikecube/synthetic/fnirs.hpp>

#include "support/check.hpp"
#include "support/networks.hpp"

TEST_CASE("Yule-Walker and Burg recover an autoregression") {
    const sc::series x = support::equation_7(5, 20'000).data.samples[0].array() + 7;
    const Eigen::Vector2d truth(0.95 * std::numbers::sqrt2, -0.9025);
    for (const auto& fit : {sc::signal::yule_walker(x.row(0).cast<double>(), 2),
                            sc::signal::burg({std::cref(x)}, 0, 8)}) {
        CHECK(support::distance(fit.coefficients, truth) < 0.01);
        CHECK(fit.variance == Approx(1).epsilon(0.03));
        CHECK(fit.mean == Approx(7).margin(0.05));
    }
    CHECK(sc::signal::yule_walker(Eigen::Array4d(1, -1, 1, -1), 1).coefficients[0] == -0.75);
}

TEST_CASE("Burg pairs no steps of different trials") {
    const sc::series x = support::equation_7(5, 60).data.samples[0];
    const sc::series early = x.leftCols(39);
    const sc::series lone = x.col(39);
    const sc::series late = x.rightCols(20);
    const auto fit = sc::signal::burg({early, lone, late}, 0, 4);
    const auto reordered = sc::signal::burg({late, early, lone}, 0, 4);
    REQUIRE(fit.coefficients.size() >= 2);
    CHECK(support::distance(fit.coefficients, reordered.coefficients) < 1e-12);
    CHECK(sc::signal::burg({lone, lone}, 0, 4).coefficients.size() == 0);
}

TEST_CASE("Downsampling agrees with SciPy's decimate") {
    const Eigen::ArrayXf t = Eigen::ArrayXf::LinSpaced(200, 0, 199);
    const sc::series sparse =
        sc::signal::downsample(((t * 0.05F).sin() + (t * 2).cos()).transpose(), 4);
    REQUIRE(sparse.cols() == 50);
    CHECK(support::distance(Eigen::Array3f(sparse(15), sparse(20), sparse(25)),
                            Eigen::Array3d(0.14136824920434662, -0.7583041419105111,
                                           -0.9609135658353786)) < 1e-5);
}

TEST_CASE("The Kalman filter removes most of the artefacts and keeps the response") {
    const sc::series clean =
        sc::synthetic::raw_signals({.channels = 1, .noise = 0, .artefacts = 0});
    sc::series spoilt = clean + 0.05F * sc::generator(1).normal(1, clean.cols());
    for (const sc::index t : {500, 1500, 3000}) spoilt(0, t) += 2;
    const sc::series filtered = sc::signal::filter(sc::signal::kalman{}, spoilt);
    CHECK(support::distance(filtered, clean) < 0.25);
    CHECK(filtered.maxCoeff() > 0.85F * clean.maxCoeff());
    CHECK(sc::signal::filter(sc::signal::kalman{}, sc::series::Ones(1, 9)).isOnes());
}

TEST_CASE("The canonical response peaks at 5 s and undershoots near 16 s") {
    const Eigen::VectorXd response = sc::signal::haemodynamic_response(10);
    CHECK(std::ranges::max_element(response) - response.begin() == 50);
    CHECK(std::ranges::min_element(response) - response.begin() == Approx(157).margin(2));
    CHECK(response.sum() == Approx(1));
}

TEST_CASE("Equation 7 spreads an impulse as written") {
    sc::series impulse = sc::series::Zero(6, 4);
    impulse(0, 0) = impulse(5, 0) = 1;
    const auto [data, truth] = sc::synthetic::couple(impulse);
    const float a = 0.95F * std::numbers::sqrt2_v<float>;
    const float b = std::numbers::sqrt2_v<float> / 4;
    const Eigen::Vector<float, 6> at_step_3{
        a * (a * a - 0.9025F) - 0.9025F * a, 0.5F * a, -0.4F, -0.5F * a - 0.5F * b, 0.5F * b, 0};
    CHECK(support::distance(data.samples[0].col(3), at_step_3) < 1e-6);
    CHECK((truth.array() != 0).count() == 5);

    const auto experiment = generate(sc::synthetic::fnirs{});
    CHECK(experiment.data.samples[0].cols() == 391);
    CHECK((experiment.truth.array() != 0).count() == 15);
}

TEST_CASE("The Kalman filter leaves a flat channel as it is") {
    sc::series x = support::equation_7(5, 70).data.samples[0].topRows(2);
    x.row(1).setConstant(0.1F);
    const sc::series clean = sc::signal::filter(sc::signal::kalman{}, x);
    CHECK(clean.row(1) == x.row(1));
    CHECK(clean.row(0) != x.row(0));
}
