#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/errors.hpp>
#include <spikecube/connectivity/genetic.hpp>

#include "support/check.hpp"
#include "support/least_squares.hpp"
#include "support/networks.hpp"

namespace cn = sc::connectivity;

namespace {

/// Signals from a true map of order 2, in which 0 drives 1 and 2, with noise added after tanh.
struct true_map {
    cn::fuzzy_weights weights{3, 2};
    cn::scaled_trials data{{}, Eigen::ArrayXd::Zero(3), Eigen::ArrayXd::Ones(3)};

    explicit true_map(sc::index steps) {
        weights.weights.row(0) << 0, 0.9, -0.7;
        weights.gains << 1, 0.6, 0, 0, 0.8, 1;
        weights.own << 0.5, 0, 0.4, -0.3, 0, 0;
        Eigen::MatrixXd& x =
            data.trials.emplace_back(sc::generator(1).normal(3, steps).cast<double>());
        x = Eigen::Vector3d(0.8, 0.1, 0.1).asDiagonal() * x;
        for (sc::index t = 2; t < steps; ++t)
            for (sc::index j = 0; j < 3; ++j)
                x(j, t) +=
                    std::tanh(weights.coefficients(j).dot(x.middleCols(t - 2, 2).reshaped()));
    }

    [[nodiscard]] double distance_to(const cn::fuzzy_weights& learnt) const {
        return std::max(support::distance(learnt.coefficients(1), weights.coefficients(1)),
                        support::distance(learnt.coefficients(2), weights.coefficients(2)));
    }
};

}  // namespace

TEST_CASE("Both learners recover a true nonlinear map") {
    const true_map truth(1500);
    const cn::fuzzy_form form{.order = 2, .penalty = 0.1};
    const cn::fuzzy_weights descended = cn::gradient{30}.learn(truth.data, form, {});
    CHECK(truth.distance_to(descended) < 0.03);
    CHECK(truth.distance_to(cn::gradient{1}.learn(truth.data, form, {})) > 0.1);
    CHECK(support::distance(descended.gains.col(1), truth.weights.gains.col(1)) < 0.03);

    const cn::genetic genetic{.population = 200, .generations = 150};
    const cn::fuzzy_weights evolved = genetic.learn(truth.data, form, sc::execution{.threads = 1});
    CHECK(truth.distance_to(evolved) < 0.04);
    CHECK(evolved.weights == genetic.learn(truth.data, form, sc::execution{.threads = 3}).weights);
}

TEST_CASE("The first gradient step without a penalty is least squares") {
    const sc::dataset data = support::equation_7(5, 200).data;
    const cn::scaled_trials scaled = cn::scale_trials(sc::subset(data).samples());
    const sc::list<sc::series> x{scaled.trials[0].cast<float>()};
    const Eigen::MatrixXd expected =
        support::least_squares(support::lagged_design(x, sc::indices(5), 1, 1),
                               support::lagged_design(x, sc::indices(5), 0, 1).rightCols(5));
    for (const bool own_gains : {true, false}) {
        const cn::dynamics model =
            cn::gradient{1}.learn(scaled, {1, 100, 0, own_gains}, {}).as_dynamics(scaled);
        CHECK(support::distance(model.by_lag[1], expected.bottomRows(5)) < 5e-3);
        CHECK(support::distance(model.bias.transpose(), expected.row(0)) < 1e-3);
    }
}

TEST_CASE("The vectorised fitness is Error 2 of the map's predictions in each trial") {
    const true_map truth(70);
    cn::scaled_trials two = truth.data;
    two.trials.emplace_back(truth.data.trials[0].leftCols(9) * 3);
    double expected = 0;
    for (const Eigen::MatrixXd& x : two.trials)
        expected += cn::assess(truth.weights.as_dynamics(two), x.cast<float>(), 2).scaled.second[2];

    const cn::map_error error(two, 2, true);
    auto room = error.make_scratch();
    const auto of = [](const Eigen::MatrixXd& values) {
        return Eigen::VectorXf(values.col(2).cast<float>());
    };
    CHECK(error.steps() == 75);
    CHECK(error(2, of(truth.weights.weights).data(), of(truth.weights.gains).data(),
                of(truth.weights.own).data(), room) == Approx(expected).epsilon(1e-3));
}

TEST_CASE("Default E-FCM ranks the links of equation 7 first") {
    for (const auto& [steps, least] : {std::pair{400, 0.99}, {60, 0.92}}) {
        double mean = 0;
        for (sc::seed_type seed = 1; seed <= 20; ++seed) {
            const auto [data, truth] = support::equation_7(16, steps, seed);
            mean += cn::auroc(sc::estimate(cn::efcm{.surrogates = 0}, data).strength, truth) / 20;
        }
        CHECK(mean >= least);
    }
}

TEST_CASE("E-FCM chooses its order and gives signs and lags") {
    const cn::map found = sc::estimate(cn::efcm{}, support::equation_7(6, 1000).data);
    CHECK(found.dynamics.order() == 3);
    CHECK(found.significant.row(0).segment(1, 3).all());
    CHECK(found.sign.row(0).segment(1, 3) == Eigen::RowVector3i(1, -1, -1));
    CHECK(found.lag.row(0).segment(1, 2) == Eigen::RowVector2i(2, 3));
    CHECK(found.strength.cwiseAbs().maxCoeff() < 1);
    CHECK(sc::estimate(cn::efcm{}, support::independent(6, 1000, 0.7F, 1)).dynamics.order() == 1);
    CHECK_REFUSED(sc::estimate(cn::efcm{.order = 0}, support::independent(6, 30, 0, 1)),
                  "the largest usable order is 5");
}

TEST_CASE("A steeper transfer is chosen when the weights need it") {
    const sc::dataset data = support::equation_7(5, 500).data;  // X1 carries 1.34 of its last value
    CHECK(sc::estimate(cn::fcm{.order = 2}, data).settings.find("steepness=1") ==
          std::string::npos);
}

TEST_CASE("Separate gains for a signal's own past predict better than shared ones") {
    const sc::series x = support::equation_7(5, 3000).data.samples[0];
    const auto error_with = [&](bool own_gains) {
        const auto model =
            sc::estimate(cn::efcm{.order = 3, .own_gains = own_gains, .surrogates = 0},
                         x.leftCols(1000).eval())
                .dynamics;
        return cn::assess(model, x, 1000).in_units.first[3];
    };
    CHECK(error_with(true) < 0.95 * error_with(false));
}

TEST_CASE("A map's parameters are refused by their names") {
    CHECK_REFUSED(sc::connectivity::efcm{.level = NAN}.validate(), "efcm.level must be");
    CHECK_REFUSED(sc::connectivity::fcm{.steepness = 0}.validate(), "fcm.steepness must be");
}
