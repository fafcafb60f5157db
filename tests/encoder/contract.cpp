#include <spikecube/encoder/bsa.hpp>
#include <spikecube/encoder/moving_window.hpp>
#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/encoder/population_rank.hpp>
#include <spikecube/encoder/rank_order.hpp>
#include <spikecube/encoder/step_forward.hpp>
#include <spikecube/encoder/tbr.hpp>
#include <spikecube/testing/encoder.hpp>

#include "support/contracts.hpp"

namespace {

/// Fires when the first channel is above a level.
struct faulty_encoder {
    enum class flaw {
        none,
        bad_band,
        silent,
        shares_state,
        random_fit,
        keeps_training,
        needs_variance,
        forgets_to_store,
        shares_scratch
    };
    flaw has = flaw::none;

    struct fitted {
        flaw has = flaw::none;
        float level = 0;
        const sc::series* training = nullptr;
        std::shared_ptr<std::atomic<float>> previous = std::make_shared<std::atomic<float>>();

        [[nodiscard]] static sc::index lines() { return 1; }
        [[nodiscard]] sc::list<sc::band> bands() const {
            return {{{has == flaw::bad_band ? 1 : 0}}};
        }

        void step(sc::index t, const sc::encoder::frame& values, sc::encoder::spikes out) const {
            float value = values[0];
            if (has == flaw::shares_state) value -= previous->exchange(value);
            if (has == flaw::shares_scratch && t < 20)
                value = support::through_shared_scratch(value);
            if (training != nullptr) value -= training->mean();
            out(0, 0) = has != flaw::silent && value > level ? 1 : 0;
        }

        void store(auto& archive) {
            archive(has);
            if (has != flaw::forgets_to_store) archive(level);
        }
    };

    [[nodiscard]] fitted fit(const sc::series_refs& training) const {
        const sc::series& first = training[0];
        sc::require(has != flaw::needs_variance || !first.row(0).isOnes(), "no variance");
        return {has, has == flaw::random_fit ? 500 * std::fmod(support::restless(), 0.004F) : 1,
                has == flaw::keeps_training ? &first : nullptr};
    }
};

}  // namespace

TEST_CASE("The built-in encoders keep their promises") {
    using sc::testing::check_encoder;
    CHECK(check_encoder(sc::encoder::bsa{}));
    CHECK(check_encoder(sc::encoder::moving_window{}));
    CHECK(check_encoder(sc::encoder::multi_scale{}));
    CHECK(check_encoder(sc::encoder::population_rank{}));
    CHECK(check_encoder(sc::encoder::rank_order{}));
    CHECK(check_encoder(sc::encoder::step_forward{.minimise_error = true}));
    CHECK(check_encoder(sc::encoder::tbr{}));
}

TEST_CASE("Each flaw of an encoder is caught") {
    using enum faulty_encoder::flaw;
    CHECK(sc::testing::check_encoder(faulty_encoder{}));
    for (const auto& [flaw, words] : {std::pair{bad_band, "bands"},
                                      {silent, "it fires"},
                                      {shares_state, "step by step"},
                                      {random_fit, "training samples alone"},
                                      {keeps_training, "does not refer"},
                                      {needs_variance, "flat channel"},
                                      {forgets_to_store, "store()"},
                                      {shares_scratch, "many threads"}})
        support::check_breaks(sc::testing::check_encoder(faulty_encoder{flaw}), words);
}

TEST_CASE("Unusable samples are not held against an encoder") {
    const sc::encoder::tbr sound;
    CHECK_REFUSED(sc::testing::check_encoder(sound, {}), "there are no samples");
    CHECK_REFUSED(sc::testing::check_encoder(sound, {sc::series{{1, NAN}}}), "step 2 is nan");
}
