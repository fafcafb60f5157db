#pragma once

#include <spikecube/core/formulas.hpp>
#include <spikecube/model/model.hpp>
#include <spikecube/study/neighbourhoods.hpp>

namespace spikecube {

/// One person's model, and why it is as it is.
template <class Trained>
struct profile {
    list<index> neighbours;           ///< positions among the known people, from the nearest
    neighbourhood::choice among_all;  ///< every known person's distance, weight and correlation
    list<parameter> importance;       ///< of each static variable
    Trained model;                    ///< with that person's cube
    prediction predicted;
};

/// Personalised modelling (Doborjeh 2018, chapter 7): each person gets a model of their own,
/// trained on their neighbours. Under `cross_validate`, the known people are the fold's training
/// samples.
template <neighbourhood::policy Neighbourhood = neighbourhood::dwwknn, learner Learner = model<>>
struct personalised {
    Neighbourhood neighbourhood{};
    Learner model{};
    /// A class with fewer neighbours is topped up with its nearest members, so that a neighbourhood
    /// is never empty or of one class.
    int least_per_class = 3;

    SPIKECUBE_REFLECT(personalised, neighbourhood, model, least_per_class)

    class fitted {
    public:
        fitted(personalised settings, const subset& known)
            : settings_(std::move(settings)), known_(known) {}

        [[nodiscard]] const dataset& known() const { return known_.data(); }

        [[nodiscard]] auto profile_of(const person& who, const executor& threads = {}) const {
            validate_signal(who.signal, known().channel_count(), "the signal", known().channels);
            neighbourhood::choice found = settings_.neighbourhood.choose(known_, who);
            require(
                found.weight.size() == known().count() && found.distance.size() == known().count(),
                "the neighbourhood weighs ", found.weight.size(), " of ", known().count(),
                " people");
            top_up(found);
            list<index> members = indices(known().count());
            std::erase_if(members, [&](index i) { return found.weight[i] <= 0; });

            dataset own = subset(known(), members).copy();
            own.weights.resize(members.size());
            for (index k = 0; const index i : members) own.weights[k++] = found.weight[i];
            auto trained = settings_.model.fit(own, threads);
            prediction predicted = trained.predict(dataset{{who.signal}}, threads)[0];

            list<parameter> importance;
            for (const static_variable& variable : known().variables)
                importance.push_back({variable.name, known_.importance()[importance.count()]});
            members = pick(members, order_by(members.count(),
                                             [&](index k) { return found.distance[members[k]]; }));
            return profile<decltype(trained)>{members, std::move(found), importance,
                                              std::move(trained), std::move(predicted)};
        }

        [[nodiscard]] prediction predict(const person& who) const {
            return profile_of(who).predicted;
        }

        [[nodiscard]] list<prediction> predict(const subset& people,
                                               const executor& threads = {}) const {
            people.validate_signals(known().channels);
            return threads.map(people.count(), [&](index k) {
                return profile_of(person_at(people.whole(), people.members()[k]), threads.nested())
                    .predicted;
            });
        }

    private:
        void top_up(neighbourhood::choice& found) const {
            const double least_weight = tabulate(found.weight.size(), [&](index i) {
                                            return found.weight[i] > 0 ? found.weight[i] : 1;
                                        }).minCoeff();
            for (const list<index>& members : known().targets.members_by_class()) {
                index count =
                    std::ranges::count_if(members, [&](index i) { return found.weight[i] > 0; });
                for (const index i : pick(members, order_by(members.count(), [&](index k) {
                                              return found.distance[members[k]];
                                          })))
                    if (found.weight[i] <= 0 && count++ < settings_.least_per_class)
                        found.weight[i] = least_weight;
            }
        }

        personalised settings_;
        cohort known_;
    };

    void validate() const {
        require_at_least("personalised.least_per_class", least_per_class, 1);
        spikecube::validate(neighbourhood);
        spikecube::validate(model);
    }

    [[nodiscard]] fitted fit(const subset& known, const executor& /*threads*/) const {
        validate();
        return {*this, known};
    }
};

}  // namespace spikecube
