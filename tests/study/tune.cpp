#include <random>
#include <spikecube/spikecube.hpp>

#include "support/check.hpp"
#include "support/random_cube.hpp"
#include "support/small_eeg.hpp"

namespace {

/// TBR that counts its fits, and LIF that counts the samples that it starts.
struct tallied_encoder {
    std::atomic<int>* fits = nullptr;

    [[nodiscard]] auto fit(const sc::series_refs& training) const {
        ++*fits;
        return sc::encoder::tbr{}.fit(training);
    }
};

struct tallied_neuron : sc::neuron::lif {
    std::atomic<int>* starts = nullptr;

    template <class V>
    [[nodiscard]] state<V> start() const {
        ++*starts;
        return {};
    }
};

sc::dataset noisy_eeg() { return generate(sc::synthetic::eeg{.class_sizes = {9, 9}, .steps = 50}); }

sc::list<double> scores_of(const sc::search::trials& tried) {
    sc::list<double> scores;
    for (const sc::search::trial& each : tried.all) scores.push_back(each.score);
    return scores;
}

const sc::folds::stratified three_folds{3};

}  // namespace

TEST_CASE("A search equals the plain loop over settings and folds") {
    const sc::dataset data = noisy_eeg();
    const auto check = [&](const auto& model, const sc::list<sc::search::axis>& axes) {
        const sc::tuned plan{model, axes, sc::search::grid{}, three_folds};
        const sc::tuning result = sc::tune(plan, data, three_folds);
        for (const auto& [setting, score] : result.on_test_folds.all)
            CHECK(score == sc::cross_validate(plan.with(setting), data, three_folds).score());
        CHECK(result.on_test_folds.best().score ==
              std::ranges::max(scores_of(result.on_test_folds)));
        CHECK(support::all_scores(result.nested) ==
              support::all_scores(sc::cross_validate(plan, data, three_folds)));
    };
    check(sc::presets::thesis, {{"plasticity.rate", {0.001, 0.02}},
                                {"readout.mod", {0.5, 0.9}},
                                {"readout.drift", {0.001, 0.1}},
                                {"readout.neighbours", {1, 3}}});
    check(sc::model{}, {{"neuron.decay", {0.5, 0.9}}, {"readout.features.windows", {1, 4}}});
    check(sc::baseline::knn{}, {{"windows", {1, 5}}});
}

TEST_CASE("Settings share their encoding and their cube even across generations") {
    const sc::dataset data = noisy_eeg();
    const auto work_for = [&](const sc::list<sc::search::axis>& axes, auto strategy) {
        std::atomic<int> fits = 0;
        std::atomic<int> starts = 0;
        const sc::model model{tallied_encoder{&fits},
                              tallied_neuron{sc::neuron::lif::thesis(), &starts},
                              sc::plasticity::stdp{},
                              sc::readout::desnn{},
                              {},
                              sc::space::small_world{}};
        static_cast<void>(sc::tuned{model, axes, strategy, three_folds}.search_in(
            data, sc::execution{.threads = 1}));
        return std::pair{fits.load(), starts.load()};
    };
    const auto [fits, starts] = work_for({{"plasticity.rate", {0.001}}}, sc::search::grid{});
    CHECK(fits == 3);
    auto axes = sc::search::thesis_axes();
    axes[0].values.resize(2);
    CHECK(work_for(axes, sc::search::grid{}) == std::pair{3, 2 * starts});
    CHECK(work_for(axes, sc::search::genetic{}) == std::pair{3, 2 * starts});
}

TEST_CASE("On shuffled labels the nested score is chance and the best of 1000 is not") {
    sc::dataset data = generate(sc::synthetic::eeg{.class_sizes = {15, 15}, .steps = 50});
    Eigen::Array2d means = Eigen::Array2d::Zero();
    for (sc::seed_type seed = 0; seed < 24; ++seed) {
        sc::generator(seed).shuffle(data.targets.values);
        const sc::tuning result = sc::tune(sc::tuned{sc::presets::thesis, sc::search::thesis_axes(),
                                                     sc::search::grid{}, three_folds},
                                           data, three_folds);
        REQUIRE(result.on_test_folds.all.size() == 1000);
        means += Eigen::Array2d(result.nested.score(), result.on_test_folds.best().score) / 24;
    }
    CHECK(means[0] == Approx(0.5).margin(0.08));
    CHECK(means[1] > 0.6);
}

TEST_CASE("A search that was cut short goes on from its journal to the same result") {
    const sc::dataset data = noisy_eeg();
    const auto file = std::filesystem::temp_directory_path() /
                      sc::text("spikecube-journal-", std::random_device{}());
    const sc::tuned plan{sc::presets::thesis, sc::search::thesis_axes(), sc::search::quantum{6, 3},
                         three_folds};
    const auto run = [&](const sc::dataset& on, const sc::execution& how) {
        sc::io::journal_file journal(file);
        return sc::tune(plan, on, three_folds, how, &journal);
    };
    const sc::tuning whole = sc::tune(plan, data, three_folds, sc::execution{.threads = 1});

    std::stop_source stop;
    const auto stop_halfway = [&](sc::progress now) {
        if (2 * now.done > now.total && now.seconds_left > 0) stop.request_stop();
    };
    CHECK_THROWS_AS(run(data, {.on_progress = stop_halfway, .stop = stop.get_token()}),
                    sc::cancelled);
    std::filesystem::resize_file(file, std::filesystem::file_size(file) - 9);  // a kill in mid-line
    const sc::index halfway = sc::io::journal_file(file).count();

    const sc::tuning resumed = run(data, {.threads = 2});
    CHECK(scores_of(resumed.on_test_folds) == scores_of(whole.on_test_folds));
    CHECK(support::all_scores(resumed.nested) == support::all_scores(whole.nested));
    const sc::index all = sc::io::journal_file(file).count();
    CHECK((halfway > all / 3 && halfway < all));
    CHECK(std::ranges::count(sc::io::read_bytes(file), '\n') == all + 1);  // nothing was done twice

    sc::dataset other = data;
    other.samples[0](0, 0) += 1;
    static_cast<void>(run(other, {}));
    CHECK(sc::io::journal_file(file).count() > all * 3 / 2);

    std::ofstream(file) << "my notes\n";
    CHECK_REFUSED(sc::io::journal_file(file), "is not a spikecube journal");
    CHECK(sc::io::read_bytes(file) == "my notes\n");
    std::filesystem::remove(file);
}

TEST_CASE("A faulty axis is refused before any work") {
    const auto with = [](const sc::list<sc::search::axis>& axes) {
        sc::tuned{sc::presets::thesis, axes}.validate();
    };
    CHECK_REFUSED(with({{"readout.mode", {1}}}), "no parameter 'readout.mode'");
    CHECK_REFUSED(with({{"readout.mod", {0.5, 1.5}}}), "but is 1.5");
    CHECK_REFUSED(with({{"seed", {1}}, {"seed", {2}}}), "searched twice");
}

TEST_CASE("The protocol equals retraining for every setting and fold") {
    const auto check = [](const auto& neuron) {
        const sc::network network = support::make_random_cube(4, 90).network;
        sc::list<sc::spike_trains> samples;
        sc::targets goals;  // numbers, so that any change in any spike shows
        for (sc::generator random(1); samples.size() < 19;
             goals.add(static_cast<double>(random.uniform())))
            samples.emplace_back(random.normal(network.inputs.count() / 2, 30 + samples.count())
                                     .cast<std::int8_t>());
        const sc::list<sc::plasticity::stdp> rules{{.rate = 0.002F}, {.rate = 0.03F}};
        const sc::list<sc::readout::desnn> readouts{{0.5F, 0.01F}, {0.9F, 0.01F}, {0.9F, 0.2F, 1}};

        Eigen::ArrayXXd squares = Eigen::ArrayXXd::Zero(2, 3);
        for (sc::index r = 0; r < 2; ++r)
            for (sc::index out = 0; out < 19; ++out) {
                sc::list<sc::index> rest = sc::indices(19);
                std::erase(rest, out);
                sc::cube::circuit wiring(network);
                sc::stage::train(wiring, neuron, rules[r], sc::pick(samples, rest), 1, 1, {});
                for (sc::index s = 0; s < 3; ++s) {
                    sc::list<Eigen::VectorXf> states(19);
                    sc::stage::recall(wiring, neuron, samples, 1, {},
                                      [&](sc::index i, const sc::raster& spikes) {
                                          readouts[s].describe(spikes, states[i]);
                                      });
                    auto training = sc::pick(states, rest);
                    const auto scorer = readouts[s].fit(
                        {sc::stage::as_columns(training), {sc::pick(goals.values, rest), {}}});
                    squares(r, s) += std::pow(
                        sc::stage::predict(scorer, states[out], {}).value - goals.values[out], 2);
                }
            }
        CHECK(support::distance(
                  sc::leave_one_out_grid(network, samples, goals, neuron, rules, readouts),
                  (squares / 19).sqrt()) < 1e-6);
        CHECK(squares(0, 0) != squares(1, 0));
    };
    check(sc::neuron::lif::thesis());
    check(sc::neuron::psnm{});
}
