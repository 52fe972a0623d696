// SPDX-License-Identifier: Apache-2.0
// The calls of a random program, and the images that they work on.
#pragma once

#include <opencv2/core/cuda.hpp>

#include <deque>
#include <vector>

namespace support {

class RandomCalls {
public:
    /// `structure` decides the calls and their types, and `data` the sizes and the numbers.
    RandomCalls(uint64_t structure, uint64_t data, int longestSide);

    /// Makes one call. Returns whether the default stream would then be idle, if that is `stream`.
    bool callOnce(cv::cuda::Stream& stream);

    /// Mostly the latest result.
    cv::cuda::GpuMat& anyImage();

    /// Releases most images, as at the end of a function.
    void releaseLocals();

    /// Everything that the program still has.
    std::vector<cv::cuda::GpuMat> survivors() const;

    cv::RNG structure;
    std::vector<cv::Mat> observed;

private:
    struct Variable {
        cv::cuda::GpuMat image;
        cv::cuda::GpuMat owner{}; ///< Of the memory, if `image` is a view over a raw pointer.
    };

    bool chance(double probability) { return structure.uniform(0.0, 1.0) < probability; }
    double number(double low, double high) { return data_.uniform(low, high); }
    cv::Scalar scalar();
    cv::Mat pixels(cv::Size size, int type);

    /// A recent image of one of these depths, with a channel count in the given range.
    cv::cuda::GpuMat source(std::initializer_list<int> depths = {}, int fewest = 1, int most = 4);
    cv::cuda::GpuMat partner(cv::Size size, int type);
    cv::cuda::GpuMat maybeMask(cv::Size size);

    /// A new image, the source itself, an older image, a ROI or a view over a raw pointer.
    cv::cuda::GpuMat& target(const cv::cuda::GpuMat& from, cv::Size size, int type);
    cv::cuda::GpuMat& target(const cv::cuda::GpuMat& from)
    {
        return target(from, from.size(), from.type());
    }
    cv::cuda::GpuMat& add(const Variable& variable);
    cv::cuda::GpuMat& addEmpty() { return add({cv::cuda::GpuMat()}); }

    void arithmetic();
    void bits();
    void comparison();
    void function();
    void conversion();
    void colour();
    void planes();
    void polar();
    void copy();
    void resampling();
    void border();
    void filter();
    void reduction();
    void view();
    void transfer();

    cv::RNG data_;
    cv::Size size_;
    cv::cuda::GpuMat canvas_;
    std::deque<Variable> variables_;
    cv::cuda::Stream* stream_ = nullptr;
    bool hasWaited_ = true;
};

} // namespace support
