// SPDX-License-Identifier: Apache-2.0
#include "survey/sweeps.hpp"

#include <opencv2/imgproc.hpp>
#include <opencv2/warpcv.hpp>

namespace perf {
namespace {

using namespace cv;
using Call = DropinCase::Call;

constexpr int kLongestSide = 32767;
constexpr int kWidestKernel = 4095; ///< A kernel matrix has at most 2^24 elements.

class Sweeps {
public:
    Sweeps()
    {
        addFilters();
        addResampling();
        addDetectors();
        addShapes();
    }

    std::vector<Sweep> all;

private:
    struct Range {
        int first, last, stride, power;
    };

    template <class CallFor>
    void add(const std::string& name, const std::vector<int>& types, Size size, Range range,
             CallFor callFor, Picture picture = Picture::Scene)
    {
        for (const int type : types)
            addTrials(format("%s, %s, %dx%d", name.c_str(), typeName(type).c_str(), size.width,
                             size.height),
                      range, [=](int value) {
                          return Trial{name, type, size, callFor(value)}.of(picture);
                      });
    }

    void addTrials(const std::string& name, Range range, const std::function<Trial(int)>& at)
    {
        all.push_back({name, range.first, range.last, range.stride, range.power, at});
    }

    void addFilters()
    {
        const std::vector<int> types{CV_8UC1, CV_8UC3, CV_16UC1, CV_32FC1};
        const auto morphology = [](int shape) {
            return [shape](int side) -> Call {
                return APPLY(warpcv::createMorphologyFilter, MORPH_ERODE, type,
                             getStructuringElement(shape, {side, side}));
            };
        };
        const auto linear = [](int side) -> Call {
            Mat weights(side, side, CV_32F);
            randu(weights, 0, 2.0 / side / side);
            return APPLY(warpcv::createLinearFilter, type, -1, weights);
        };
        add("Gaussian's side", types, hd_, {3, kLongestSide, 2, 1}, [](int side) -> Call {
            return APPLY(warpcv::createGaussianFilter, type, -1, {side, side}, side / 6.0);
        });
        add("box's side", types, hd_, {3, kLongestSide, 2, 1}, [](int side) -> Call {
            return APPLY(warpcv::createBoxFilter, type, -1, {side, side});
        });
        add("box maximum's side", types, hd_, {3, kLongestSide, 2, 1}, [](int side) -> Call {
            return APPLY(warpcv::createBoxMaxFilter, type, {side, side});
        });
        add("median's side", types, hd_, {3, kLongestSide, 2, 2},
            [](int side) -> Call { return APPLY(warpcv::createMedianFilter, type, side); });
        add("ellipse's side", types, hd_, {3, kWidestKernel, 2, 2}, morphology(MORPH_ELLIPSE));
        add("cross's side", {CV_8UC1}, hd_, {3, kWidestKernel, 2, 1}, morphology(MORPH_CROSS));
        add("linear filter's side", {CV_8UC3, CV_32FC1}, hd_, {3, 301, 2, 2}, linear);
        add("linear filter's side", {CV_8UC1}, {256, 256}, {201, kWidestKernel, 2, 2}, linear);
        const auto bilateral = [](int side) -> Call {
            return CALL(warpcv::bilateralFilter, in.src, in.dst, side, 50, side, BORDER_DEFAULT);
        };
        add("bilateral's side", {CV_8UC3, CV_32FC1}, vga_, {3, 301, 2, 2}, bilateral);
        add("bilateral's side", {CV_8UC1}, {128, 128}, {101, 2047, 2, 2}, bilateral);
        add("CLAHE's tiles", {CV_8UC1, CV_16UC1}, hd_, {1, 128, 1, 2}, [](int tiles) -> Call {
            return APPLY(warpcv::createCLAHE, 3.0, {tiles, tiles});
        });
        add("histEven's bins", {CV_16UC1}, hd_, {1, 65536, 1, 0}, [](int bins) -> Call {
            return CALL(warpcv::histEven, in.src, in.dst, bins, 0, 65536);
        });
    }

    void addResampling()
    {
        const std::pair<const char*, int> modes[] = {
            {"linear", INTER_LINEAR},
            {"cubic", INTER_CUBIC},
            {"area", INTER_AREA},
            {"Lanczos", INTER_LANCZOS4},
            {"area as the CPU", INTER_AREA | warpcv::INTER_MATCH_CPU}};
        for (const auto& [name, flags] : modes) {
            add(format("%s resize's side", name), {CV_8UC3, CV_32FC1}, uhd_, {1, 2100, 1, 0},
                [mode = flags](int side) -> Call {
                    return CALL(warpcv::resize, in.src, in.dst, Size(side, side), 0, 0, mode);
                });
        }
        const std::pair<const char*, int> blobModes[] = {
            {"area", INTER_AREA},
            {"antialiased bilinear", INTER_LINEAR | warpcv::INTER_ANTIALIAS},
            {"antialiased bicubic", INTER_CUBIC | warpcv::INTER_ANTIALIAS}};
        for (const auto& [name, flags] : blobModes) {
            for (const int type : {CV_8UC3, CV_32FC1})
                addTrials(format("%s blob's side, %s, 3840x2160", name, typeName(type).c_str()),
                          {1, 2100, 1, 0}, [type, from = uhd_, mode = flags](int side) {
                              return blobTrial(type, from, {side, side}, mode);
                          });
        }
        add("warp's scale in percent", {CV_8UC3, CV_32FC1}, hd_, {5, 2000, 1, 0},
            [](int percent) -> Call {
                const Mat matrix = getRotationMatrix2D({960, 540}, 30, percent / 100.0);
                return CALL(warpcv::warpAffine, in.src, in.dst, matrix, in.src.size(), INTER_LINEAR,
                            BORDER_REFLECT, Scalar());
            });
        add("border's width", {CV_8UC3}, vga_, {1, 2048, 1, 2}, [](int pad) -> Call {
            return CALL(warpcv::copyMakeBorder, in.src, in.dst, pad, pad, pad, pad, BORDER_REFLECT,
                        Scalar());
        });
    }

    void addDetectors()
    {
        add("template's side", {CV_8UC1, CV_32FC3}, hd_, {2, 1000, 1, 2}, [](int side) -> Call {
            return METHOD(warpcv::createTemplateMatching(type, TM_CCOEFF_NORMED), match, in.src,
                          in.src({0, 0, side, side}), in.dst);
        });
        add("Harris's block", {CV_8UC1, CV_32FC1}, hd_, {1, 1024, 1, 1}, [](int block) -> Call {
            return METHOD(warpcv::createHarrisCorner(type, block, 3, 0.04), compute, in.src,
                          in.dst);
        });
        add("mean shift's radius", {CV_8UC4}, {256, 256}, {1, 1023, 1, 2}, [](int radius) -> Call {
            return CALL(warpcv::meanShiftFiltering, in.src, in.dst, radius, 20,
                        TermCriteria(TermCriteria::MAX_ITER, 2, 1));
        });
        add(
            "Hough's angles", {CV_8UC1}, hd_, {8, 12000, 1, 1},
            [](int angles) -> Call {
                const auto theta = static_cast<float>(CV_PI / angles);
                return METHOD(warpcv::createHoughLinesDetector(1, theta, 400), detect, in.src,
                              listOf(&object));
            },
            Picture::Edges);
        addTrials("snake's side, connectedComponents", {64, 16384, 4, 2}, [](int side) {
            Trial trial{"snake",
                        CV_8UC1,
                        {side, side},
                        CALL(warpcv::connectedComponents, in.src, in.dst, 8, CV_32S)};
            trial.prepare = [side](Operands& in) {
                // Every second column is set, and they are joined at alternate ends.
                const auto repeated = [side](const Mat& tile, const cuda::GpuMat& into) {
                    warpcv::copyMakeBorder(tile, into, 0, into.rows - 1, 0, side - 4, BORDER_WRAP);
                };
                repeated(Mat_<uchar>({1, 4}, {1, 0, 1, 0}), in.src);
                repeated(Mat_<uchar>({1, 4}, {1, 1, 1, 0}), in.src.row(0));
                repeated(Mat_<uchar>({1, 4}, {1, 0, 1, 1}), in.src.row(side - 1));
            };
            return trial;
        });
    }

    /// These keep the number of pixels, and go from a tall image to a wide one.
    void addShapes()
    {
        constexpr int kPixels = 1 << 21;
        const std::vector<Trial> trials{
            {"add", CV_8UC3, {}, CALL(warpcv::add, in.src, in.src, in.dst, noArray(), -1)},
            {"cvtColor", CV_8UC3, {}, CALL(warpcv::cvtColor, in.src, in.dst, COLOR_BGR2GRAY, 0)},
            {"transpose", CV_8UC1, {}, CALL(warpcv::transpose, in.src, in.dst)},
            {"calcSum", CV_8UC1, {}, CALL(warpcv::calcSum, in.src, in.dst, noArray())},
            {"calcHist", CV_8UC1, {}, CALL(warpcv::calcHist, in.src, in.dst)},
            {"integral", CV_8UC1, {}, CALL(warpcv::integral, in.src, in.dst)},
            {"reduce to a row",
             CV_8UC1,
             {},
             CALL(warpcv::reduce, in.src, in.dst, 0, REDUCE_SUM, CV_32F)},
            {"reduce to a column",
             CV_8UC1,
             {},
             CALL(warpcv::reduce, in.src, in.dst, 1, REDUCE_SUM, CV_32F)},
            {"pyrDown", CV_8UC1, {}, CALL(warpcv::pyrDown, in.src, in.dst)},
            {"Gaussian 9", CV_8UC1, {}, APPLY(warpcv::createGaussianFilter, type, -1, {9, 9}, 2)},
            {"Canny",
             CV_8UC1,
             {},
             METHOD(warpcv::createCannyEdgeDetector(50, 150), detect, in.src, in.dst)}};
        for (const Trial& trial : trials) {
            addTrials(format("width of 2 megapixels, %s, %s", trial.name.c_str(),
                             typeName(trial.type).c_str()),
                      {8, kPixels / 8, 1, 0}, [trial](int width) {
                          Trial shaped = trial;
                          shaped.size = {width, kPixels / width};
                          return shaped;
                      });
        }
    }

    Size vga_{640, 480}, hd_{1920, 1080}, uhd_{3840, 2160};
};

} // namespace

std::vector<Sweep> allSweeps()
{
    return Sweeps().all;
}

} // namespace perf
