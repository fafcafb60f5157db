// What this project parses of the formats that need a library, and the text files that go with
// images.

#include <spikecube/external/mat_check.hpp>
#include <spikecube/external/nifti.hpp>
#include <spikecube/io/region_names.hpp>
#include <spikecube/io/volume_labels.hpp>
#include <spikecube/space/atlas.hpp>

#include "external/made_nifti.hpp"
#include "target.hpp"

namespace sc = spikecube;
using strings = std::vector<std::string>;

namespace {

strings image_seeds() {
    const support::made_nifti second{.version = 2,
                                     .big_endian = true,
                                     .slope = 2,
                                     .sform = 1,
                                     .rows = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}};
    return {support::made_nifti{.qform = 1}.whole(), second.whole(),
            support::gzipped(support::made_nifti{}.whole())};
}

void read_image(std::string_view bytes) {
    const sc::external::nifti_file file(fuzz::written("a.nii", bytes));
    const sc::volume all = file.read();
    static_cast<void>(file.read({all.grid, {all.grid.count() / 2}}));
    sc::volume regions = file.mean();
    regions.values.setOnes();
    static_cast<void>(sc::space::atlas(regions, {{1, "a"}}).region_at({1, 2, 3}, 4));
}

std::string words(std::initializer_list<std::uint32_t> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(std::uint32_t)};
}

/// A cell that holds one number, plain and compressed.
strings mat_seeds() {
    const auto array = [](std::uint32_t kind, const std::string& contents) {
        const std::string body = words({6, 8, kind, 0, 5, 8, 1, 1, 0x10001, 'a'}) + contents;
        return words({14, static_cast<std::uint32_t>(body.size())}) + body;
    };
    const std::string header = std::string(124, ' ') + std::string("\0\1IM", 4);
    const std::string cell = array(1, array(6, words({9, 8, 0, 0})));
    std::string packed(2 * cell.size(), '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(cell.data()), cell.size());
    return {header + cell,
            header + words({15, static_cast<std::uint32_t>(size)}) + packed.substr(0, size)};
}

}  // namespace

fuzz::targets fuzz::image_targets() {
    targets all;
    all["nifti"] = {image_seeds, read_image};
    all["mat"] = {mat_seeds, [](std::string_view bytes) {
                      sc::external::detail::check_mat_file(written("a.mat", bytes));
                  }};
    all["regions"] = {
        [] { return strings{"index\tname\n1\tab\n2\tb.c\n", "1 a 2 3 4\n2 b.c 5 6 7\n"}; },
        [](std::string_view bytes) {
            static_cast<void>(
                sc::space::at_level(sc::io::read_region_names(written("a.txt", bytes)), 1));
        }};
    all["volume_labels"] = {
        [] { return strings{"labels chunks\nrest 0\nface 1\n"}; },
        [](std::string_view bytes) {
            static_cast<void>(sc::io::read_volume_labels(written("a.txt", bytes), 2));
        }};
    return all;
}
