#include <spikecube/study/comparison.hpp>

#include "support/check.hpp"
#include "support/small_eeg.hpp"

TEST_CASE("A comparison refuses to score nothing") {
    const sc::dataset data = support::small_eeg();
    const sc::division parts(data, sc::folds::stratified{});
    sc::comparison rows(parts);
    CHECK_REFUSED(rows.add({}, 0, {}), "the number of seeds must be at least 1, but is 0");
    CHECK_REFUSED(rows.add("mine", "", {}, 0), "there are no runs of 'mine'");
    CHECK_REFUSED(sc::bootstrap::summarise(Eigen::ArrayXd::Zero(3)),
                  "2001 scores, but there are 3");
}
