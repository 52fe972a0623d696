"""The report's part on augmentation and analysis."""

from results import Case
from tables import floor_table, floor_verdict, verdict

FAMILY = "training"
TARGETED = {
    "eigenvalues_32f": "Eigenvalues of 32F",
    "eigenvalues_16s": "Eigenvalues of 16S",
    "gaussian_image": "A Gaussian image, 32F",
    "gray_8u": "Planar grey, 8U",
    "gray_32f": "Planar grey, 32F",
    "lighting_8uc3": "Lighting, 8UC3",
    "lighting_32fc3": "Lighting, 32FC3",
}
OTHERS = {
    "hessian": "A Hessian of 32F, sigma 2",
    "blur_16f": "Blur of three fp16 planes, sigma 1.5",
    "noise_16f": "Gaussian noise on the same",
    "warps": "32 warps of 500x375 to 224x224 fp16, 2x2 samples",
}
FLOOR_TARGET = 1.2
SPEED_UP_TARGET = 2.5


def training_section(results: list[Case]) -> str:
    cases = {case.workload: case for case in results}
    rows = [
        (title, cases[name], floor_verdict(cases[name], FLOOR_TARGET) if name in TARGETED else "")
        for name, title in (TARGETED | OTHERS).items()
    ]
    speed_up = cases["eigenvalues_32f"].speed_up
    return (
        f"{floor_table('Workload, at 4K', rows)}\n\n"
        f"The eigenvalues of 32F are {speed_up:.1f}x five `cv::cuda` calls "
        f"(target {SPEED_UP_TARGET}x: {verdict(speed_up >= SPEED_UP_TARGET)})."
    )
