// SPDX-License-Identifier: Apache-2.0
#include "programs/chains.hpp"

namespace perf {

using cv::cuda::GpuMat;

Frames::Frames(std::vector<cv::Mat> inputs, bool transfers)
    : inputs_(std::move(inputs)), downloaded_(4)
{
    for (size_t i = 0; !transfers && i < inputs_.size(); ++i)
        resident_.emplace_back(inputs_[i]);
}

void Frames::upload(int index, GpuMat& image) const
{
    if (resident_.empty())
        image.upload(inputs_[index]);
    else
        image = resident_[index];
}

void Frames::upload(int index, GpuMat& image, cv::cuda::Stream& stream) const
{
    if (resident_.empty())
        image.upload(inputs_[index], stream);
    else
        image = resident_[index];
}

void Frames::download(const GpuMat& image, int index)
{
    if (resident_.empty())
        image.download(downloaded_[index]);
}

void Frames::download(const GpuMat& image, int index, cv::cuda::Stream& stream)
{
    if (resident_.empty())
        image.download(downloaded_[index], stream);
}

std::vector<cv::Mat> Frames::results() const
{
    std::vector<cv::Mat> all = downloaded_;
    all.emplace_back(kept_.empty() ? cv::Mat() : cv::Mat(kept_));
    all.emplace_back(numbers_);
    return all;
}

} // namespace perf
