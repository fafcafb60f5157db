#include <spikecube/io/journal_file.hpp>

#include "io/scratch.hpp"

TEST_CASE("A journal passes over lines that have a checksum but no key or no numbers") {
    std::string lines;
    for (const char* rest : {"", "x 1", "5 one", "7 0.5 -inf"}) {
        const std::string body = sc::text("spikecube-journal-1 ", rest);
        lines += sc::text(body, ' ', sc::fingerprint{}.add(body).value, '\n');
    }
    const support::scratch folder;
    const sc::io::journal_file journal(folder.file(lines));
    CHECK(journal.count() == 1);
    CHECK(journal.find(7) == sc::record{0.5, -HUGE_VAL});
}
