#include <cstdlib>
#include <spikecube/model/presets.hpp>
#include <spikecube/model/stream.hpp>
#include <spikecube/neuron/psnm.hpp>

#include "support/check.hpp"
#include "support/small_eeg.hpp"

// Eigen and operator new both end in malloc, which glibc lets a program replace.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__clang__)
#define COUNTS_ALLOCATIONS
namespace {
thread_local int allocations = 0;
}
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void* malloc(std::size_t size) noexcept { return ++allocations, __libc_malloc(size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return ++allocations, __libc_memalign(alignment, size);
}
}
#endif

TEST_CASE("A stream in chunks of any size predicts as the model does on the whole") {
    const sc::series x = support::small_eeg(2).samples[20];
    const auto check = [&](const auto& model) {
        const auto trained = sc::fit(model, support::small_eeg(1));
        sc::stream live(trained);
        for (const sc::index size : {1, 7, 75}) {
            CHECK(live.predict().label.empty());
            CHECK(std::isnan(live.predict().value));
            CHECK(live.predict().scores.array().isNaN().count() == 2);
            for (sc::index t = 0; t < 75; t += size) {
                REQUIRE(live.push(x.middleCols(t, std::min(size, 75 - t))));
                if (t % 21 == 0)
                    CHECK(live.predict().scores ==
                          trained.predict(x.leftCols(live.steps()).eval()).scores);
            }
            CHECK(live.predict().scores == trained.predict(x).scores);
            CHECK(live.predict().label == "group 2");
            live.reset();
        }
    };
    check(sc::model{});
    check(sc::presets::thesis);
    check(sc::model{.neuron = sc::neuron::psnm{},
                    .readout = sc::readout::desnn{},
                    .wiring = sc::space::small_world{}});
}

TEST_CASE("A long stream follows its latest window and refuses bad steps") {
    const auto trained = sc::fit(sc::model{}, support::small_eeg(1));
    const sc::dataset fresh = support::small_eeg(2);
    sc::stream live(trained);
    for (const sc::index i : {0, 23, 22, 1, 2, 21}) {
        REQUIRE(live.push(fresh.samples[i]));
        CHECK(live.predict().value == fresh.targets.values[i]);
    }
    CHECK_FALSE(live.push(sc::series::Zero(25, 1)));
    CHECK_FALSE(live.push(sc::series::Constant(26, 2, NAN)));
    CHECK(live.steps() == 450);
    CHECK_REFUSED(sc::stream(trained, -3), "but is -3");
}

TEST_CASE("A stream follows a model that gains a class") {
    auto trained = sc::fit(sc::presets::thesis, support::small_eeg(1));
    const sc::series x = support::small_eeg(2).samples[0];
    sc::stream live(trained);
    trained.add(x, "a class with a name of some length");
    REQUIRE(live.push(x));
    CHECK(live.predict().label == trained.classes()[2]);
    CHECK(live.predict().scores == trained.predict(x).scores);
}

TEST_CASE("A learning stream trains a cube of its own") {
    const sc::dataset data = support::small_eeg(1);
    const auto trained = sc::fit(sc::presets::thesis, data);
    sc::stream live(trained, 0, sc::keep_learning);
    REQUIRE(live.push(data.samples[0]));

    sc::cube::circuit expected = trained.wiring();
    sc::cube::train(expected, trained.settings().neuron, trained.settings().plasticity,
                    sc::list<sc::spike_trains>{trained.encode(data.samples[0])});
    const auto weights_of = [&](const sc::cube::circuit& wiring) {
        auto synapses = trained.anatomy().synapses;
        wiring.store_weights(synapses);
        return synapses;
    };
    CHECK(weights_of(live.now().wiring) == weights_of(expected));
    CHECK(weights_of(live.now().wiring) != weights_of(trained.wiring()));
}

#ifdef COUNTS_ALLOCATIONS
TEST_CASE("A stream allocates nothing once it is made") {
    const sc::dataset data = support::small_eeg(1);
    const auto allocations_of = [&](const auto& model, auto learns) {
        const int at_first = allocations;
        const auto trained = sc::fit(model, data);
        sc::stream live(trained, 50, learns);
        REQUIRE(allocations > at_first);
        const int before = allocations;
        auto answers = static_cast<double>(live.predict().label.size());
        for (const sc::series& x : data.samples) {
            for (sc::index t = 0; t < x.cols(); ++t)
                answers += live.push(x.col(t)) && t % 9 == 0 ? live.predict().value : 0;
            if (live.steps() > 100) live.reset();
        }
        const int made = allocations - before;
        REQUIRE(answers > 0);
        return made;
    };
    CHECK(allocations_of(sc::model{}, std::false_type{}) == 0);
    CHECK(allocations_of(sc::presets::thesis, sc::keep_learning) == 0);
}
#endif
