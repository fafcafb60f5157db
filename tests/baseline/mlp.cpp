#include <spikecube/baseline/mlp.hpp>

#include "vectors.hpp"

namespace {

double loss_of(const sc::baseline::perceptron& net, const Eigen::MatrixXf& x,
               const Eigen::MatrixXf& ideal) {
    const Eigen::MatrixXf y = net.outputs_after(
        sc::math::product(sc::baseline::detail::layer_inputs(x.transpose()), net.hidden));
    const float sum =
        net.softmax ? -(ideal.array() * y.array().log()).sum() : (y - ideal).squaredNorm() / 2;
    return static_cast<double>(sum) / static_cast<double>(x.cols());
}

}  // namespace

TEST_CASE("Backpropagation follows the numerical gradient with momentum") {
    using sc::baseline::perceptron;
    const bool softmax = GENERATE(false, true);
    const sc::index samples = GENERATE(3, 20);  // learnt by sample and by feature
    sc::generator random(1);
    const Eigen::MatrixXf x = random.normal(4, samples);
    Eigen::MatrixXf ideal = Eigen::MatrixXf::Zero(2, samples);
    for (sc::index i = 0; i < samples; ++i) ideal(i % 2, i) = 1;
    const perceptron start{random.normal(3, 5), random.normal(2, 4), softmax};

    sc::baseline::backpropagation descent(start, x, ideal);
    descent.step(0.5F, 0.8F);
    const perceptron first = descent.result();
    descent.step(0.5F, 0.8F);
    const perceptron second = descent.result();

    for (const auto layer : {&perceptron::hidden, &perceptron::output})
        for (sc::index k = 0; k < (start.*layer).size(); ++k) {
            const auto loss_at = [&](float shift) {
                perceptron moved = first;
                (moved.*layer)(k) += shift;
                return loss_of(moved, x, ideal);
            };
            const double slope = (loss_at(0.01F) - loss_at(-0.01F)) / 0.02;
            const double carried = 0.8F * ((first.*layer)(k) - (start.*layer)(k));
            CHECK((second.*layer)(k) - (first.*layer)(k) ==
                  Approx(carried - 0.5 * slope).margin(1e-4));
        }
}

TEST_CASE("The mlp learns exclusive or from any seed") {
    const sc::dataset data = support::exclusive_or();
    for (sc::seed_type seed = 1; seed <= 5; ++seed)
        CHECK(support::recalled(sc::baseline::mlp{.seed = seed}, data) == data.targets.values);
}

TEST_CASE("The mlp fits a curve in the units of its target") {
    const auto fitted = sc::fit(sc::baseline::mlp{}, support::parabola());
    CHECK(fitted.predict(support::level(0)).value == Approx(1000).margin(4));
    CHECK(fitted.predict(support::level(0.8F)).value == Approx(1064).margin(4));
}

TEST_CASE("The mlp sizes its hidden layer as the thesis does") {
    const auto data = support::vectors(sc::generator(1).normal(26, 2), {0, 1}, 2);
    CHECK(sc::fit(sc::baseline::mlp{.epochs = 1}, data).scorer().network().hidden.rows() == 14);
}

TEST_CASE("The mlp reports divergence and bad parameters") {
    const sc::dataset data = support::parabola();
    CHECK_REFUSED(sc::fit(sc::baseline::mlp{.rate = 50}, data), "diverged at rate 50");
    CHECK_REFUSED(sc::fit(sc::baseline::mlp{.momentum = 1}, data), "mlp.momentum");
}
