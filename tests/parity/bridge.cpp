// SPDX-License-Identifier: Apache-2.0
// Runs one call for the parity scripts. The request and the result are in OpenCV's JSON format.
#include <opencv2/warpcv.hpp>

#include <cstdio>
#include <map>
#include <string>

namespace {

using cv::Mat;
using cv::cuda::GpuMat;
using namespace cv::warpcv;

Image2BlobParams paramsOf(const cv::FileStorage& job)
{
    const std::map<std::string, Image2BlobParams> known{
        {"ultralytics", presets::ultralyticsYolo()},
        {"ultralytics-auto", presets::ultralyticsYolo({640, 640}, 32)},
        {"yolox", presets::yolox()},
        {"torchvision", presets::torchvision()},
        {"timm", presets::timm(224, 0.95)},
        {"clip", presets::clip()},
        {"dinov2", presets::dinoV2()},
        {"sam", presets::sam()},
        {"depth-anything", presets::depthAnything()},
        {"arcface", presets::arcFace()}};
    if (!job["preset"].empty())
        return known.at(job["preset"].string());
    Image2BlobParams params;
    params.size = {job["width"], job["height"]};
    params.interpolation = job["interpolation"];
    params.pillow13PassOrder = static_cast<int>(job["pillow13"]) != 0;
    return params;
}

Mat resizedBack(const cv::FileStorage& job, const Mat& plane)
{
    const GpuMat cells(plane.reshape(1, 1));
    Image2BlobParams stretch;
    stretch.size = plane.size();
    MapParams params;
    params.alignCorners = static_cast<int>(job["align_corners"]) != 0;
    Mat map;
    mapsFromBlob(BlobView(cells.data, {1, plane.rows, plane.cols}),
                 getBlobTransform({job["width"], job["height"]}, stretch), map, params);
    return map;
}

/// The three second derivatives and the two eigenvalues, stacked vertically.
Mat hessianOf(const cv::FileStorage& job, const Mat& image)
{
    std::vector<Mat> parts(5);
    hessianMatrix(image, parts[0], parts[1], parts[2], job["sigma"], job["border"]);
    hessianEigenvalues(parts[0], parts[1], parts[2], parts[3], parts[4]);
    Mat whole;
    cv::vconcat(parts, whole);
    return whole;
}

Mat resultOf(const cv::FileStorage& job)
{
    const Mat image = job["image"].mat();
    if (!job["align_corners"].empty())
        return resizedBack(job, image);
    if (!job["sigma"].empty())
        return hessianOf(job, image);
    const GpuMat frame(image);
    const Image2BlobParams params = paramsOf(job);
    Mat blob;
    if (!job["landmarks"].empty())
        blobFromRegions(frame, std::vector{getFaceAlignment(job["landmarks"].mat().reshape(2))},
                        blob, params);
    else if (!job["nv12"].empty())
        blobFromViews({yuvView(PIXEL_NV12, frame)}, blob, params);
    else
        cv::warpcv::blobFromImageWithParams(frame, blob, params);
    return blob;
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3) {
        std::fprintf(stderr, "usage: %s JOB.json RESULT.json\n", argv[0]);
        return 2;
    }
    try {
        const Mat result = resultOf({argv[1], cv::FileStorage::READ});
        cv::FileStorage(argv[2], cv::FileStorage::WRITE_BASE64).write("result", result);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
