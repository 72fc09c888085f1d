from stackproof_ops.openapi.merging import DOCUMENT_FILE, render

if __name__ == "__main__":
    DOCUMENT_FILE.write_text(render(), encoding="utf-8")
    print(f"Wrote {DOCUMENT_FILE}")
