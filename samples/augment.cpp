// SPDX-License-Identifier: Apache-2.0
// Decodes JPEG files on the GPU, makes an augmented fp16 batch of them, and draws it on one sheet.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/warpcv.hpp>

#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using cv::cuda::GpuMat;
namespace warpcv = cv::warpcv;

constexpr int kSide = 224;
constexpr int kColumns = 6;
constexpr int kBatch = 4 * kColumns;

/// Returns no bytes if the file cannot be read.
std::vector<uchar> contentsOf(const std::string& path)
{
    std::vector<uchar> bytes;
    std::ifstream file(path, std::ios::binary);
    for (char chunk[1 << 16]; file.read(chunk, sizeof chunk).gcount() > 0;)
        bytes.insert(bytes.end(), chunk, chunk + file.gcount());
    return bytes;
}

/// A bad file is reported and skipped.
std::vector<GpuMat> decodeAll(const std::vector<std::string>& paths, cv::cuda::Stream& stream)
{
    std::vector<std::vector<uchar>> files(paths.size());
    std::transform(paths.begin(), paths.end(), files.begin(), contentsOf);
    std::vector<GpuMat> images;
    std::vector<std::string> errors;
    warpcv::JpegDecoder().decodeBatch(files, images, errors, warpcv::JPEG_COLOR, stream);
    std::vector<GpuMat> good;
    for (size_t i = 0; i < paths.size(); ++i) {
        if (errors[i].empty())
            good.push_back(images[i]);
        else
            std::fprintf(stderr, "%s: %s\n", paths[i].c_str(), errors[i].c_str());
    }
    if (good.empty())
        throw std::runtime_error("no file could be decoded");
    return good;
}

/// The random augmentation parameters of each image of a batch.
struct Recipe {
    std::vector<GpuMat> images;
    std::vector<warpcv::AffineWarp> warps;
    std::vector<warpcv::Lighting> lighting;
    std::vector<double> sigmas;
    std::vector<warpcv::Noise> noise;

    void add(const GpuMat& image, cv::RNG& random)
    {
        const auto about = [&](double middle, double reach) {
            return middle + random.uniform(-reach, reach);
        };
        warpcv::AffineParams change;
        change.shear.x = about(0, 0.15);
        change.scale = about(1.2, 0.4);
        change.aspect = about(1, 0.2);
        change.mirrorX = random(2) == 0;
        change.angle = about(0, 25);
        change.shift = {about(0, 0.5), about(0, 0.5)};
        images.push_back(image);
        warps.push_back(warpcv::getAffineWarp(image.size(), {kSide, kSide}, change));
        const cv::Scalar tint{about(1, 0.15), about(1, 0.15), about(1, 0.15)};
        const double contrast = about(0, 0.6);
        lighting.emplace_back(contrast, about(1, 0.3), tint);
        sigmas.push_back(random(3) == 0 ? about(1.5, 1) : 0);
        noise.push_back(warpcv::Noise::gaussian(0, about(0.025, 0.025)));
    }
};

/// This takes four kernel launches, whatever the recipe.
void augment(const Recipe& recipe, const warpcv::Image2BlobParams& params, uint64_t seed,
             cv::cuda::GpuMatND& sharp, cv::cuda::GpuMatND& batch, cv::cuda::Stream& stream)
{
    warpcv::blobFromWarps(recipe.images, recipe.warps, sharp, params, stream);
    warpcv::adjustLighting(sharp, sharp, recipe.lighting, {0, 1}, stream);
    warpcv::gaussianBlur(sharp, batch, recipe.sigmas, 15, cv::BORDER_DEFAULT, stream);
    warpcv::addNoise(batch, batch, recipe.noise, seed, stream);
}

cv::Mat contactSheet(const cv::cuda::GpuMatND& batch, const warpcv::Image2BlobParams& params,
                     cv::cuda::Stream& stream)
{
    const GpuMat sheet(kBatch / kColumns * kSide, kColumns * kSide, CV_8UC3);
    std::vector<GpuMat> cells(kBatch);
    for (int i = 0; i < kBatch; ++i)
        cells[i] = sheet({i % kColumns * kSide, i / kColumns * kSide, kSide, kSide});
    warpcv::imagesFromBlob(batch, cells, params, CV_8U, stream);
    stream.waitForCompletion();
    return cv::Mat(sheet);
}

void run(const std::string& sheetPath, const std::vector<std::string>& paths)
{
    // If the first argument is forgotten, this check stops a photograph from being overwritten.
    if (sheetPath.size() < 4 || sheetPath.substr(sheetPath.size() - 4) != ".png")
        throw std::runtime_error("the sheet's name, which comes first, must end in .png");
    cv::cuda::Stream stream;
    const std::vector<GpuMat> photos = decodeAll(paths, stream);
    cv::RNG random(1);
    Recipe recipe;
    for (size_t i = 0; i < kBatch; ++i)
        recipe.add(photos[i % photos.size()], random);

    warpcv::Image2BlobParams params(cv::Scalar::all(1 / 255.0), {kSide, kSide}, {}, true, CV_16F);
    params.borderValue = cv::Scalar::all(114);
    cv::cuda::GpuMatND sharp;
    cv::cuda::GpuMatND batch;
    augment(recipe, params, random.next(), sharp, batch, stream);

    if (!cv::imwrite(sheetPath, contactSheet(batch, params, stream)))
        throw std::runtime_error("cannot write " + sheetPath);
    std::printf("Wrote %s: %dx3x%dx%d fp16, from %zu of %zu files\n", sheetPath.c_str(), kBatch,
                kSide, kSide, photos.size(), paths.size());
}

} // namespace

int main(int argc, char** argv)
{
    if (argc < 3) {
        std::fprintf(stderr, "usage: %s SHEET.png FILE.jpg...\n", argv[0]);
        return 2;
    }
    try {
        run(argv[1], {argv + 2, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
