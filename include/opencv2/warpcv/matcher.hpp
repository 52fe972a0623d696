// SPDX-License-Identifier: Apache-2.0
/** @file
 * The brute-force matcher of cv::cuda's cudafeatures2d module.
 *
 * Descriptors are the rows of a matrix with one channel. Among equal distances, the earlier image
 * and then the earlier row comes first. A distance that is not finite is no match.
 */
#ifndef OPENCV_WARPCV_MATCHER_HPP
#define OPENCV_WARPCV_MATCHER_HPP

#include "opencv2/warpcv/cuda_features2d_header.hpp"

#include <vector>

namespace cv {

#ifndef OPENCV_CUDAFEATURES2D_HPP
namespace cuda {

/** Finds the nearest train descriptors for each query descriptor.
 *
 * Each call has a form for one train matrix, and one for the collection that add() builds. A mask
 * is CV_8UC1, with a row for each query and a column for each train descriptor, and 0 forbids that
 * pair. An Async call leaves its result on the device, in the form that its Convert call reads.
 * With `compactResult`, a query that has no match gets no list.
 */
class CV_EXPORTS DescriptorMatcher : public Algorithm {
public:
    /** See warpcv::DescriptorMatcher::createBFMatcher. */
    static inline Ptr<cuda::DescriptorMatcher> createBFMatcher(int normType = NORM_L2);

    virtual bool isMaskSupported() const = 0;
    /** Appends matrices to the collection, which shares their memory. */
    virtual void add(const std::vector<GpuMat>& descriptors) = 0;
    virtual const std::vector<GpuMat>& getTrainDescriptors() const = 0;
    void clear() override = 0;
    bool empty() const override = 0;
    /** Does nothing, because there is no index to build. */
    virtual void train() = 0;

    /** Finds each query's nearest descriptor. */
    virtual void match(InputArray queryDescriptors, InputArray trainDescriptors,
                       std::vector<DMatch>& matches, InputArray mask = noArray()) = 0;
    virtual void match(InputArray queryDescriptors, std::vector<DMatch>& matches,
                       const std::vector<GpuMat>& masks = std::vector<GpuMat>()) = 0;
    /** Like match, but leaves the result on the device. */
    virtual void matchAsync(InputArray queryDescriptors, InputArray trainDescriptors,
                            OutputArray matches, InputArray mask = noArray(),
                            Stream& stream = Stream::Null()) = 0;
    virtual void matchAsync(InputArray queryDescriptors, OutputArray matches,
                            const std::vector<GpuMat>& masks = std::vector<GpuMat>(),
                            Stream& stream = Stream::Null()) = 0;
    /** Converts matchAsync's result to a list. */
    virtual void matchConvert(InputArray gpu_matches, std::vector<DMatch>& matches) = 0;

    /** Finds each query's `k` nearest descriptors, nearest first. */
    virtual void knnMatch(InputArray queryDescriptors, InputArray trainDescriptors,
                          std::vector<std::vector<DMatch>>& matches, int k,
                          InputArray mask = noArray(), bool compactResult = false) = 0;
    virtual void knnMatch(InputArray queryDescriptors, std::vector<std::vector<DMatch>>& matches,
                          int k, const std::vector<GpuMat>& masks = std::vector<GpuMat>(),
                          bool compactResult = false) = 0;
    /** Like knnMatch, but leaves the result on the device. */
    virtual void knnMatchAsync(InputArray queryDescriptors, InputArray trainDescriptors,
                               OutputArray matches, int k, InputArray mask = noArray(),
                               Stream& stream = Stream::Null()) = 0;
    virtual void knnMatchAsync(InputArray queryDescriptors, OutputArray matches, int k,
                               const std::vector<GpuMat>& masks = std::vector<GpuMat>(),
                               Stream& stream = Stream::Null()) = 0;
    /** Converts knnMatchAsync's result to lists. */
    virtual void knnMatchConvert(InputArray gpu_matches, std::vector<std::vector<DMatch>>& matches,
                                 bool compactResult = false) = 0;

    /** Finds all the descriptors that are nearer to each query than `maxDistance`, nearest first.
     */
    virtual void radiusMatch(InputArray queryDescriptors, InputArray trainDescriptors,
                             std::vector<std::vector<DMatch>>& matches, float maxDistance,
                             InputArray mask = noArray(), bool compactResult = false) = 0;
    virtual void radiusMatch(InputArray queryDescriptors, std::vector<std::vector<DMatch>>& matches,
                             float maxDistance,
                             const std::vector<GpuMat>& masks = std::vector<GpuMat>(),
                             bool compactResult = false) = 0;
    /** Like radiusMatch, but leaves the result on the device. It waits, to learn the result's size.
     */
    virtual void radiusMatchAsync(InputArray queryDescriptors, InputArray trainDescriptors,
                                  OutputArray matches, float maxDistance,
                                  InputArray mask = noArray(), Stream& stream = Stream::Null()) = 0;
    virtual void radiusMatchAsync(InputArray queryDescriptors, OutputArray matches,
                                  float maxDistance,
                                  const std::vector<GpuMat>& masks = std::vector<GpuMat>(),
                                  Stream& stream = Stream::Null()) = 0;
    /** Converts radiusMatchAsync's result to lists. */
    virtual void radiusMatchConvert(InputArray gpu_matches,
                                    std::vector<std::vector<DMatch>>& matches,
                                    bool compactResult = false) = 0;
};

} // namespace cuda
#endif

namespace warpcv {

/** cv::cuda's matcher, with cross-checking and with counts on the device. */
class CV_EXPORTS DescriptorMatcher : public cuda::DescriptorMatcher {
public:
    /** Creates a matcher that compares every pair.
     *
     * @param normType NORM_L1, NORM_L2 or NORM_L2SQR for any depth but 64F and 16F, or NORM_HAMMING
     * or NORM_HAMMING2 for integers.
     * @param crossCheck If true, a match is kept only if the query is also the nearest to its train
     * descriptor. That needs a `k` of 1 and one train matrix, and does not affect radiusMatch.
     */
    static Ptr<DescriptorMatcher> createBFMatcher(int normType = NORM_L2, bool crossCheck = false);

    /** Like knnMatchAsync, for matrices of which only the first rows are in use.
     *
     * Each count is one CV_32SC1, as from detectOrb, or noArray() for all the rows. An unused query
     * gets no match.
     */
    virtual void knnMatchCounted(InputArray queryDescriptors, InputArray queryCount,
                                 InputArray trainDescriptors, InputArray trainCount,
                                 OutputArray matches, int k, Stream& stream = Stream::Null()) = 0;
};

} // namespace warpcv

#ifndef OPENCV_CUDAFEATURES2D_HPP
inline Ptr<cuda::DescriptorMatcher> cuda::DescriptorMatcher::createBFMatcher(int normType)
{
    return warpcv::DescriptorMatcher::createBFMatcher(normType);
}
#endif

} // namespace cv

#endif
