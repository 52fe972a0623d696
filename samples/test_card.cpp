// SPDX-License-Identifier: Apache-2.0
// Draws a picture for the other samples, for those who have no photograph at hand.
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <cstdio>

int main(int argc, char** argv)
{
    if (argc != 2) {
        std::fprintf(stderr, "usage: %s OUTPUT.png\n", argv[0]);
        return 2;
    }
    cv::Mat3b card(1080, 1920);
    card.forEach([](cv::Vec3b& pixel, const int* at) {
        pixel = cv::Vec3i(255 - at[0] / 8, 200 - at[1] / 16, 90 + at[0] / 8);
    });
    const cv::Scalar colours[] = {{0, 0, 255}, {0, 200, 0}, {255, 0, 0}};
    for (int i = 0; i < 3; ++i)
        cv::circle(card, {480 * (i + 1), 720}, 160, colours[i], cv::FILLED, cv::LINE_AA);
    cv::putText(card, "WarpCV", {480, 400}, cv::FONT_HERSHEY_DUPLEX, 8, cv::Scalar::all(255), 12,
                cv::LINE_AA);
    return cv::imwrite(argv[1], card) ? 0 : 1;
}
