import subprocess


def self_sign(folder):
    """Write `crt` and `key`, for 127.0.0.1."""
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out crt"
    subject = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *request.split(), *subject.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
