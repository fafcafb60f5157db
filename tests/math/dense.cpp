#include <spikecube/core/random.hpp>
#include <spikecube/math/dense.hpp>

#include "support/check.hpp"

TEST_CASE("Products and inverses are right at every size around the block edges") {
    for (const sc::index n : {1, 2, 7, 8, 9, 17, 31, 70}) {
        const Eigen::MatrixXd a = sc::generator(1).normal(n, 140).cast<double>();
        const Eigen::MatrixXd b = sc::generator(2).normal(n + 3, 140).cast<double>();
        CHECK(support::distance(sc::math::product(a, b), a.lazyProduct(b.transpose())) < 1e-11);

        const Eigen::MatrixXd positive = sc::math::gram<double>(a.transpose());
        CHECK(support::distance(positive, a.lazyProduct(a.transpose())) < 1e-11);
        CHECK(support::distance(sc::math::inverse_of_positive(positive).lazyProduct(positive),
                                Eigen::MatrixXd::Identity(n, n)) < 1e-11);
        CHECK(support::distance(positive.lazyProduct(sc::math::solve_positive(positive, a)), a) <
              1e-11);
    }
    CHECK_REFUSED(sc::math::inverse_of_positive(Eigen::MatrixXd::Ones(3, 3)), "singular");
}

TEST_CASE("Float products are right at every size around the packs' edges") {
    for (const sc::index n : {1, 3, 4, 8, 15, 16, 17, 32, 33, 48, 70}) {
        const Eigen::MatrixXf a = sc::generator(1).normal(n, 140);
        const Eigen::MatrixXf b = sc::generator(2).normal(n + 3, 140);
        CHECK(support::distance(sc::math::product(a, b), a.lazyProduct(b.transpose())) < 1e-3);
        CHECK(support::distance(sc::math::row_products<float>(a), a.lazyProduct(a.transpose())) <
              1e-3);
        CHECK(sc::dot(sc::span_of(a, 0), sc::span_of(a, 1)) ==
              Approx(a.col(0).dot(a.col(1))).margin(1e-4));
    }
}
