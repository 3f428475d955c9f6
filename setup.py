"""Build dslp from the metadata in settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

parser = ConfigParser()
parser.read("settings.ini", encoding="utf-8")
settings = parser["DEFAULT"]
names = ("stats", "playground", "browser", "benchmark", "dev")
extras = {name: settings[f"{name}_requirements"].split() for name in names}
extras["dev"] += extras["stats"]

setup(
    name=settings["lib_name"],
    version=settings["version"],
    description=settings["description"],
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    keywords=settings["keywords"].split(),
    author=settings["author"],
    license=settings["license"],
    python_requires=f">={settings['min_python']}",
    packages=find_packages(include=["dslp", "dslp.*"]),
    package_data={"dslp": ["py.typed", "data/*"]},
    include_package_data=False,
    install_requires=settings["requirements"].split(),
    extras_require=extras,
)
