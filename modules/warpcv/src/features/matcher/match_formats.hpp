// SPDX-License-Identifier: Apache-2.0
// The matrices in which the matcher's Async calls leave their results, and their conversion to
// lists.
#pragma once

#include "features/matcher/matcher_args.hpp"
#include "runtime/call.hpp"

#include <opencv2/core/cuda.hpp>

#include <vector>

namespace cv::warpcv::detail {

using MatchLists = std::vector<std::vector<DMatch>>;

/// The layouts of cv::cuda. Each has parts for the train indices, for a collection the image
/// indices, and the distances. A part is one row if the layout is wide, and otherwise has a row for
/// each query.
struct MatchFormat {
    static MatchFormat ofMatch(int queries, bool ofCollection)
    {
        return {queries, 1, ofCollection, true};
    }
    static MatchFormat ofKnn(int queries, int k, bool ofCollection)
    {
        return {queries, k, ofCollection, k == 2};
    }

    int parts() const { return ofCollection ? 3 : 2; }
    Size size() const { return isWide ? Size(queries, parts()) : Size(ranks, parts() * queries); }
    int type() const;
    MatchTable tableIn(uint8_t* data, size_t step) const;

    int queries, ranks;
    bool ofCollection, isWide;
};

/// These throw if the matrix is not in the layout of the call that they are named after.
std::vector<DMatch> listOfMatch(const Caller& caller, const Mat& matrix);
MatchLists listsOfKnn(const Caller& caller, const Mat& matrix, bool compact);
MatchLists listsOfRadius(const Caller& caller, const Mat& matrix, bool compact);

/// The layout of radiusMatchAsync: a row of four words for each DMatch, after a first row that
/// starts with the number of queries.
Mat matrixOfRadius(const std::vector<DMatch>& matches, int queries);

} // namespace cv::warpcv::detail
