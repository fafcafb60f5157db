#include <spikecube/core/reflection.hpp>
#include <spikecube/neuron/psnm.hpp>
#include <spikecube/plasticity/none.hpp>
#include <spikecube/space/layout.hpp>

#include "support/check.hpp"

TEST_CASE("Policies print their parameters") {
    CHECK(sc::to_string(sc::neuron::lif{.leak = 0.002F}) ==
          "lif{threshold=0.5, decay=0.75, leak=0.002, refractory=0}");
    CHECK(sc::to_string(sc::plasticity::none{}) == "none{}");
    CHECK(sc::to_string(sc::space::layout{}) == "layout{mapping=automatic}");
}

TEST_CASE("Parameters are read and set by path") {
    sc::neuron::psnm changed;
    sc::set_parameter(changed, "soma.refractory", 2);
    sc::set_parameter(changed, "arrival", 0.1);
    CHECK(changed.soma.refractory == 2);
    CHECK(sc::parameters(changed).back() == sc::parameter{"soma.refractory", 2});

    sc::neuron::psnm restored;
    for (const auto& [name, value] : sc::parameters(changed))
        sc::set_parameter(restored, name, value);
    CHECK(sc::to_string(restored) == sc::to_string(changed));
}

TEST_CASE("A wrong path or value is refused") {
    sc::neuron::lif cell;
    CHECK_REFUSED(sc::set_parameter(cell, "tau", 1),
                  "no parameter 'tau'; the parameters are: threshold, decay");
    CHECK_REFUSED(sc::set_parameter(cell, "refractory", 1.5), "whole number, but is 1.5");
    CHECK_REFUSED(sc::set_parameter(cell, "refractory", std::nan("")), "finite, but is nan");
    CHECK_REFUSED(sc::set_parameter(cell, "refractory", 1e12), "but is 1e+12");
    sc::space::layout layout;
    CHECK_REFUSED(sc::set_parameter(layout, "mapping", 9), "between 0 and 4");
}
