"""Side-by-side timings. Run them with: python run.py benchmark [PART ...]"""
