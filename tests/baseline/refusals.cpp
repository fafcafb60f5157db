#include <spikecube/baseline/ecf.hpp>
#include <spikecube/baseline/ecmc.hpp>
#include <spikecube/baseline/knn.hpp>
#include <spikecube/baseline/majority.hpp>
#include <spikecube/baseline/mlp.hpp>
#include <spikecube/baseline/mlr.hpp>

#include "bad_examples.hpp"
#include "support/refusals.hpp"
#include "vectors.hpp"

TEMPLATE_TEST_CASE("A baseline's own learn refuses bad data", "", sc::baseline::mlp,
                   sc::baseline::mlr, sc::baseline::knn, sc::baseline::ecmc, sc::baseline::ecf) {
    support::check_learn_refuses_bad_data(TestType{});
}

TEMPLATE_TEST_CASE("A baseline's scorer refuses bad states and wrong classes", "",
                   sc::baseline::mlp, sc::baseline::mlr, sc::baseline::knn, sc::baseline::ecmc,
                   sc::baseline::ecf) {
    const auto scorer = TestType{}.learn(support::good_examples(), {});
    support::check_scorer_refusals(scorer, Eigen::VectorXf::Zero(2));
}

TEST_CASE("The parts of baselines refuse other sizes") {
    const Eigen::VectorXf two = Eigen::VectorXf::Zero(2);
    CHECK_REFUSED(sc::baseline::field{two}.distance_to(two.head(1)),
                  "1 features, but the field has 2");
    CHECK_REFUSED(sc::readout::predict(sc::baseline::majority::scorer{two}, {}, {}),
                  "gives 2 scores");
}

TEST_CASE("A baseline's own learn refuses bad parameters") {
    namespace b = sc::baseline;
    using support::refusal_of;
    const sc::list<std::pair<std::string, std::string>> table{
        {refusal_of(b::mlp{.hidden = -1}), "mlp.hidden must be between 0 and 100000, but is -1"},
        {refusal_of(b::mlp{.epochs = 0}), "mlp.epochs must be at least 1, but is 0"},
        {refusal_of(b::mlp{.rate = 0}), "mlp.rate must be above 0, but is 0"},
        {refusal_of(b::mlp{.momentum = 1}), "mlp.momentum must be between 0 and 0.9999, but is 1"},
        {refusal_of(b::mlp{.windows = 0}), "windows must be between 1 and 1e+06, but is 0"},
        {refusal_of(b::mlr{.penalty = -1}), "mlr.penalty must be above 0, but is -1"},
        {refusal_of(b::knn{.neighbours = 65}),
         "knn.neighbours must be between 1 and 64, but is 65"},
        {refusal_of(b::ecmc{.clustering = {-1}}), "ecm.max_radius must be at least 0, but is -1"},
        {refusal_of(b::ecmc{.m_of_n = 0}), "ecmc.m_of_n must be at least 1, but is 0"},
        {refusal_of(b::ecf{.max_radius = 0}), "ecf.max_radius must be above 0, but is 0"},
        {refusal_of(b::ecf{.min_radius = 2}), "ecf.min_radius must be between 0 and 1, but is 2"},
        {refusal_of(b::ecf{.m_of_n = -2}), "ecf.m_of_n must be at least 1, but is -2"},
        {refusal_of(b::ecf{.epochs = 0}), "ecf.epochs must be at least 1, but is 0"}};
    for (const auto& [found, expected] : table) CHECK(found == expected);
}

TEMPLATE_TEST_CASE("A baseline's own fit refuses bad data", "", sc::baseline::majority,
                   sc::baseline::mlr) {
    const auto fit = [](const sc::dataset& data) { return TestType{}.fit(data, {}); };
    const Eigen::MatrixXf x{{0, 1, 2}};
    sc::dataset uneven = support::vectors(x, {0, 1, 1}, 2);
    uneven.samples[2] = sc::series::Zero(2, 1);
    CHECK_REFUSED(fit({}), "there are no training samples");
    CHECK_REFUSED(fit(support::vectors(x, {1, 1, 1}, 2)), "all 3 training samples are 'b'");
    CHECK_REFUSED(fit(support::vectors(x, {0, 1}, 2)), "3 samples");
    CHECK_REFUSED(fit(uneven), "sample 3 has 2 channels");
    CHECK_REFUSED(fit(support::vectors(Eigen::MatrixXf{{0, HUGE_VALF}}, {0, 1}, 2)), "is inf");
}
