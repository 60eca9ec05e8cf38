def pytest_addoption(parser):
    parser.addoption(
        "--saved-outputs",
        action="store_true",
        help="require each chapter's saved outputs to match a fresh run, to the last character",
    )
    parser.addoption(
        "--colab-python",
        metavar="PYTHON",
        help="run every Colab copy with this Python, which has ipykernel and numpy but no rlbyhand",
    )
